//! Plans a problem's tests: those written by hand, those of `[[generate]]`, or else the spec's standard set.

use std::collections::HashSet;

use toml::Spanned;

use super::reader::Reader;
use super::settings::{GenerateSettings, words};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::input::{Recipe, Shape};
use crate::problem::formats::pairs;
use crate::problem::plan::{Origin, TestPlan};

const MOST_TESTS: usize = 100_000;
/// What the third standard set adds: a shape, the end of its tests' name, their number and their scale.
/// Stored tests rest on this table, so a change needs a further version of the set.
const THIRD_SET: [(Shape, &str, u32, Option<u64>); 12] = [
    (Shape::Tiny, "", 4, Some(4)),
    (Shape::Uneven, "", 5, Some(9)),
    (Shape::Runs, "", 3, Some(40)),
    (Shape::Skewed, "", 2, Some(40)),
    (Shape::Similar, "", 2, Some(20)),
    (Shape::Similar, "-long", 1, None),
    (Shape::Powers, "", 2, Some(70)),
    (Shape::Primes, "", 2, Some(20)),
    (Shape::Collinear, "", 1, Some(20)),
    (Shape::Wide, "", 1, None),
    (Shape::Caterpillar, "", 1, None),
    (Shape::Binary, "", 1, None),
];

impl Reader<'_> {
    /// `has_solution` says whether a solution can write answers.
    pub fn tests(&self, has_solution: bool) -> Result<Vec<TestPlan>> {
        let mut tests = pairs::hand_written(self.folder, &self.top_level)?;
        let mut names = HashSet::new();
        if let Some(duplicate) = tests.iter().find(|test| !names.insert(test.name.to_lowercase())) {
            return Err(fault!("problem-two-inputs", folder = self.folder, name = duplicate.name));
        }
        for settings in self.settings.generate.iter().flatten() {
            let generated = self.generated(settings, MOST_TESTS.saturating_sub(tests.len()))?;
            let mut own = generated.iter().filter(|test| !test.is_since_third_set());
            if let Some(duplicate) = own.find(|test| !names.insert(test.name.to_lowercase())) {
                let message = msg!("problem-test-twice", name = duplicate.name);
                return Err(self.file.fault(settings.name.span(), message));
            }
            tests.extend(generated);
        }
        if self.settings.generate.is_none() && has_solution {
            let groups = &self.settings.groups;
            let sets = groups.iter().map(|group| (format!("{}-", group.name.get_ref()), group.points.0));
            for (prefix, points) in sets.chain(groups.is_empty().then(|| (String::new(), 100.0))) {
                for mut test in self.standard_set(&prefix, &None, 0)? {
                    if let Origin::Spec { recipe, .. } = &mut test.input {
                        recipe.only_in_first_set = points == 0.0;
                    }
                    // A test written by hand replaces the generated one of the same name.
                    if test.is_since_third_set() || names.insert(test.name.to_lowercase()) {
                        tests.push(test);
                    }
                }
            }
        }
        // A problem may be older than these tests, so they give way to its own names and groups.
        let groups = &self.settings.groups;
        let is_claimed = |name: &str| groups.is_empty() || groups.iter().any(|group| group.claims(name));
        tests.retain(|test| {
            !test.is_since_third_set() || is_claimed(&test.name) && names.insert(test.name.to_lowercase())
        });
        if tests.is_empty() {
            return Err(fault!("problem-no-tests", folder = self.folder));
        }
        Ok(tests)
    }

    fn generated(&self, settings: &GenerateSettings, room: usize) -> Result<Vec<TestPlan>> {
        let name = self.plain_name(&settings.name)?;
        let mistake = |message: Message| Err(self.file.fault(settings.name.span(), message));
        let names = match settings.count.as_ref().map(|count| (*count.get_ref(), count.span())) {
            None => vec![name.clone()],
            Some((count, _)) if (1..=room).contains(&(count as usize)) => numbered(&name, count),
            Some((_, span)) => {
                return Err(self.file.fault(span, msg!("problem-bad-count", most = MOST_TESTS)));
            }
        };
        let Some(program) = &settings.program else {
            if self.spec.is_none() {
                return mistake(msg!("problem-no-generator"));
            }
            if !settings.args.is_empty() {
                return mistake(msg!("problem-args-without-program"));
            }
            if settings.shape.is_none() && settings.count.is_none() {
                return self.standard_set(&format!("{name}-"), &settings.constraints, settings.seed);
            }
            let shape = settings.shape.as_ref().map_or(Shape::Random, |shape| shape.get_ref().0);
            let plan = |name| self.drawn(name, shape, &settings.constraints, settings.seed).transpose();
            return names.into_iter().filter_map(plan).collect();
        };
        if settings.shape.is_some() || settings.constraints.is_some() {
            return mistake(msg!("problem-shape-with-program"));
        }
        let path = self.program(program.get_ref(), program.span())?;
        let mut arguments = words(&settings.args);
        if !arguments.iter().any(|argument| argument.contains("{seed}")) {
            arguments.push("{seed}".into());
        }
        let plan = |name: String| {
            let input = Origin::Program {
                path: path.clone(),
                arguments: arguments.clone(),
                seed: seed_of(&name, settings.seed),
            };
            TestPlan::new(name, input)
        };
        Ok(names.into_iter().map(plan).collect())
    }

    fn standard_set(
        &self,
        prefix: &str,
        constraints: &Option<Spanned<String>>,
        salt: u64,
    ) -> Result<Vec<TestPlan>> {
        let mut tests = Vec::new();
        for (shape, count) in self.spec.iter().flat_map(|spec| spec.shapes()) {
            for name in named(format!("{prefix}{shape}"), count) {
                tests.extend(self.drawn(name, shape, constraints, salt)?);
            }
        }
        let further: Vec<_> = self.spec.iter().flat_map(|spec| spec.further_shapes()).collect();
        for (shape, suffix, count, scale) in THIRD_SET.into_iter().filter(|row| further.contains(&row.0)) {
            for name in named(format!("{prefix}{shape}{suffix}"), count) {
                let Some(mut test) = self.drawn(name, shape, constraints, salt)? else { continue };
                if let Origin::Spec { recipe, .. } = &mut test.input {
                    (recipe.scale, recipe.since_third_set) = (scale, true);
                }
                tests.push(test);
            }
        }
        Ok(tests)
    }

    /// A test from the spec, if there is one, within the constraints of every group that claims it.
    fn drawn(
        &self,
        name: String,
        shape: Shape,
        own: &Option<Spanned<String>>,
        salt: u64,
    ) -> Result<Option<TestPlan>> {
        let groups = self.settings.groups.iter().filter(|group| group.claims(&name));
        let spec = self.narrowed(groups.flat_map(|group| &group.constraints).chain(own))?;
        let recipe = Recipe::new(shape, seed_of(&name, salt).into(), None);
        Ok(spec.map(|spec| TestPlan::new(name, Origin::Spec { spec, recipe })))
    }
}

fn named(name: String, count: u32) -> Vec<String> {
    if count == 1 { vec![name] } else { numbered(&name, count) }
}

fn numbered(name: &str, count: u32) -> Vec<String> {
    (1..=count).map(|number| format!("{name}-{number:02}")).collect()
}

/// A test's seed depends on its name alone, so adding a test changes no other. It fits a C `int`.
/// Stored tests rest on this formula, so it never changes.
fn seed_of(name: &str, salt: u64) -> u32 {
    let hash = blake3::hash(format!("{name}\n{salt}").as_bytes());
    u32::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes")) >> 1
}
