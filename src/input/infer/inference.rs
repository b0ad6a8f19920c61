//! Chooses a layout on the small tests, describes it on all of them, and checks the result as any spec is checked.

use std::path::Path;

use bstr::ByteSlice;
use rayon::prelude::*;

use super::example::{Example, Place, Unread};
use super::layout::Part;
use super::table::Table;
use super::walk::Walker;
use super::{describe, search};
use crate::base::message::{Message, msg};
use crate::input::generate::{Recipe, Shape};
use crate::input::read::excerpt;
use crate::input::spec::Spec;

/// The search starts on so many of the smallest tests, as far as they have so many bytes together.
const SEARCHED: (usize, usize) = (16, 32 << 10);
/// Layouts of about the same cost are compared on the values of so many tests and bytes.
const COMPARED: (usize, usize) = (60, 256 << 10);
/// How often a test that breaks the layout is added to those that are searched.
const MOST_ROUNDS: usize = 12;
/// The bits of data that one unit of a layout's cost has to save.
const BITS_PER_COST: f64 = 8.0;

/// The text of a spec that all of these inputs meet. Each comes with its test's name, and in its clean form.
pub fn infer(tests: &[(&str, &[u8])]) -> Result<String, Message> {
    let mut examples: Vec<_> =
        tests.par_iter().enumerate().map(|(test, input)| Example::new(test, input.1)).collect();
    examples.sort_by_key(|example| example.size);
    if examples.iter().all(|example| example.lines.is_empty()) {
        return Err(msg!("infer-no-input"));
    }
    let examples: Vec<_> = examples.iter().collect();
    let text = layout(&examples).and_then(|parts| described(&parts, &examples)).map_err(
        |Unread { place, reason }| {
            let (test, input) = tests[place.test];
            match input.lines().nth((place.line as usize).saturating_sub(1)).map(<[u8]>::trim_ascii) {
                Some(text) if !text.is_empty() => {
                    msg!("infer-unread", test, line = place.line, text = excerpt(text), reason)
                }
                _ => msg!("infer-unread-end", test, line = place.line),
            }
        },
    )?;
    check(&text.0, tests)?;
    Ok(text.0)
}

fn layout<'a>(examples: &[&'a Example<'a>]) -> Result<Vec<Part>, Unread> {
    let mut searched = smallest(examples, SEARCHED).to_vec();
    for _ in 0..MOST_ROUNDS {
        let mut found = search::layouts(&searched);
        let Some((_, cheapest)) = found.first() else { break };
        if let Some(&(misfit, _)) = misfits(cheapest, examples).first() {
            // The kinds of line can fit each test that was searched, and still differ between two.
            if searched.iter().any(|own| own.test == misfit.test) {
                break;
            }
            searched.push(misfit);
            continue;
        }
        let cheapest = cheapest.clone();
        if found.len() > 1 {
            let score =
                |(cost, parts): &(u32, Vec<Part>)| match described(parts, smallest(examples, COMPARED)) {
                    Ok((_, bits)) => (bits + BITS_PER_COST * f64::from(*cost)) as u64,
                    Err(_) => u64::MAX,
                };
            found.sort_by_cached_key(score);
        }
        let better = found
            .into_iter()
            .map(|(_, parts)| parts)
            .take_while(|parts| *parts != cheapest)
            .find(|parts| misfits(parts, examples).is_empty());
        return Ok(better.unwrap_or(cheapest));
    }
    Err(Unread { place: odd_place(&searched, examples), reason: msg!("infer-no-layout") })
}

/// The first of the examples, within a number of tests and of bytes, but at least up to the third that is not empty.
fn smallest<'e, 'a>(
    examples: &'e [&'a Example<'a>],
    (tests, bytes): (usize, usize),
) -> &'e [&'a Example<'a>] {
    let (mut size, empty) = (0, examples.partition_point(|example| example.size == 0));
    let fitting = examples.iter().take(tests).take_while(|example| {
        size += example.size;
        size <= bytes
    });
    &examples[..fitting.count().max(empty + 3).min(examples.len())]
}

fn misfits<'a>(parts: &[Part], examples: &[&'a Example<'a>]) -> Vec<(&'a Example<'a>, Place)> {
    let mut walker = Walker::default();
    examples.iter().filter_map(|&example| Some((example, walker.test(parts, example, None).err()?))).collect()
}

/// Where a test departs from the layout that most others have.
fn odd_place<'a>(searched: &[&'a Example<'a>], examples: &[&'a Example<'a>]) -> Place {
    const GROUPS: usize = 3;
    let group = |first: usize| searched.iter().copied().skip(first).step_by(GROUPS).collect::<Vec<_>>();
    let layouts =
        (0..GROUPS.min(searched.len())).filter_map(|first| search::layouts(&group(first)).into_iter().next());
    let fewest = layouts
        .map(|(_, parts)| misfits(&parts, examples))
        .filter(|all| !all.is_empty())
        .min_by_key(Vec::len);
    fewest.map_or_else(|| searched[searched.len() - 1].place(0), |misfits| misfits[0].1)
}

fn described<'a>(parts: &[Part], examples: &[&'a Example<'a>]) -> Result<(String, f64), Unread> {
    let (mut walker, mut table) = (Walker::default(), Table::new(parts));
    for example in examples {
        walker
            .test(parts, example, Some(&mut table))
            .map_err(|place| Unread { place, reason: msg!("infer-no-layout") })?;
    }
    describe::spec(parts, &table)
}

/// Holds the text to the real parser, validator and generator.
fn check(text: &str, tests: &[(&str, &[u8])]) -> Result<(), Message> {
    let spec = Spec::parse(Path::new("input.spec"), text).map_err(|fault| msg!("infer-unusable", fault))?;
    let invalid = |&(test, input): &(&str, &[u8])| {
        spec.validate(input).err().map(|invalid| msg!("infer-invalid", test, invalid))
    };
    if let Some(invalid) = tests.par_iter().find_map_first(invalid) {
        return Err(invalid);
    }
    for (seed, shape) in (0..).zip([Shape::Smallest, Shape::Small, Shape::Small]) {
        let input =
            spec.generate(Recipe::new(shape, seed, None)).map_err(|fault| msg!("infer-unusable", fault))?;
        spec.validate(&input).map_err(|fault| msg!("infer-unusable", fault))?;
    }
    Ok(())
}
