//! Arguments: n, the parity of the permutation (`even` or `odd`), and the seed.

#[path = "../common/kit.rs"]
mod kit;
#[path = "../common/torus.rs"]
mod torus;

fn main() {
    let (mut arguments, mut random) = kit::Random::from_arguments();
    let mut torus = torus::Torus::goal(arguments.read());
    random.shuffle(&mut torus.homes);
    if torus.is_even() != (arguments.read::<String>() == "even") {
        torus.homes.swap(0, 1);
    }
    print!("{}", torus.text());
}
