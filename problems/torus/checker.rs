#[path = "../common/kit.rs"]
mod kit;
#[path = "../common/torus.rs"]
mod torus;

fn main() {
    kit::check(|mut input, _, output| {
        torus::replay(torus::Torus::read(&mut input), output).map(|()| kit::Credit::Full)
    })
}
