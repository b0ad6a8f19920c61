//! What input.spec cannot say: with the argument `some-state`, at least one state must fit.

#[allow(dead_code)]
#[path = "solutions/accepted/party.rs"]
mod party;

fn main() {
    let mut input = String::new();
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut input).unwrap();
    if std::env::args().any(|argument| argument == "some-state") && party::solve(&input).is_empty() {
        eprintln!("no state fits");
        std::process::exit(43);
    }
}
