//! What input.spec cannot say: with the argument `some-state`, at least one state must fit.

#[allow(dead_code)]
#[path = "solutions/accepted/party.rs"]
mod party;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    if std::env::args().any(|argument| argument == "some-state") && party::solve(&input).is_empty() {
        eprintln!("no state fits");
        std::process::exit(43);
    }
}
