//! A spec, and after a NUL byte an input. Nothing may panic or hang, and what a spec generates it must accept.
#![no_main]

use std::sync::Arc;

use judge::input::{Parsed, Recipe, Shrinker, Spec};
use proptest::strategy::ValueTree;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (text, input) = text.split_once('\0').unwrap_or((text, ""));
    let Ok(spec) = Spec::parse("input.spec".as_ref(), text) else { return };
    let _ = (spec.validate(input.as_bytes()), spec.narrowed(input));
    let shapes = spec.shapes();
    let recipe = Recipe::new(shapes[text.len() % shapes.len()].0, input.len() as u64, Some(4));
    let Ok(generated) = spec.generate_at_most(recipe, judge::Bytes(2000)) else { return };
    let mut shrinker =
        Shrinker::new(Parsed::new(Arc::new(spec), generated.into()).expect("a generated input is valid"));
    for step in 0..6 {
        if step % 2 == 0 {
            shrinker.simplify()
        } else {
            shrinker.complicate()
        };
    }
});
