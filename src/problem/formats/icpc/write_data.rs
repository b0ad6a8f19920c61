//! Writes the `data/` tree of an ICPC package.

use crate::base::message::msg;
use crate::problem::formats::outgoing::{Outgoing, Package, Subtask};
use crate::problem::formats::shared::yaml_quoted;
use crate::problem::plan::Scoring;

/// A version of the ICPC format.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Version {
    /// Kattis and problemtools; scored where the problem has groups
    Legacy,
    /// The format's version 2025-09
    #[value(name = "2025-09")]
    Newer,
    /// The legacy version as DOMjudge takes it, always pass-fail
    Domjudge,
}

pub struct DataWriter<'a> {
    pub outgoing: &'a Outgoing<'a>,
    pub version: Version,
    pub is_scored: bool,
    /// Whether the checker is told each test's points, and writes its score.
    pub writes_score: bool,
    /// Those of the format's own checker, unless there is a program.
    pub flags: Option<&'a [String]>,
}

impl DataWriter<'_> {
    /// Returns the folders that are validated by a group's constraints, each with that group.
    pub fn write(&self, package: &mut Package) -> Vec<(String, usize)> {
        let problem = self.outgoing.problem;
        let (samples, secrets): (Vec<_>, Vec<_>) =
            (0..problem.tests.len()).partition(|&test| problem.tests[test].sample);
        self.add_tests("sample", &samples, package);
        if let (Version::Newer, Some(flags @ [_, ..])) = (self.version, self.flags) {
            let listed: Vec<_> = flags.iter().map(|flag| yaml_quoted(flag)).collect();
            for folder in ["sample", "secret"] {
                package.add(
                    format!("data/{folder}/test_group.yaml"),
                    format!("output_validator_args: [{}]\n", listed.join(", ")),
                );
            }
        }
        if !self.is_scored {
            self.add_tests("secret", if secrets.is_empty() { &samples } else { &secrets }, package);
            return Vec::new();
        }

        let split = |subtask: Subtask| {
            if subtask.rule == Scoring::Sum && !self.outgoing.is_even(&subtask) {
                self.outgoing.one_by_one(&subtask)
            } else {
                vec![subtask]
            }
        };
        let subtasks = self.outgoing.independent_subtasks(package).into_iter().flat_map(split);
        let is_only_samples = |subtask: &Subtask| {
            subtask.points == 0.0 && subtask.tests.iter().all(|test| samples.contains(test))
        };
        let subtasks: Vec<_> = subtasks.filter(|subtask| !is_only_samples(subtask)).collect();
        let (width, mut narrowed) = (subtasks.len().to_string().len(), Vec::new());
        for (index, subtask) in subtasks.iter().enumerate() {
            let group = &problem.groups[subtask.group];
            let name = format!("{:0width$}-{}", index + 1, plain(group.name.as_deref().unwrap_or("group")));
            self.add_tests(&format!("secret/{name}"), &subtask.tests, package);
            // The tests of another group that it has taken in need not meet its own constraints.
            let is_own = subtask.tests.iter().all(|&test| group.has(test));
            let (file, settings) = self.settings(subtask, is_own.then_some(&name), package);
            package.add(format!("data/secret/{name}/{file}"), settings);
            narrowed.extend(is_own.then_some((name, subtask.group)));
        }
        let total = problem.max_score();
        if self.version == Version::Newer {
            let own = package
                .files
                .get("data/secret/test_group.yaml")
                .and_then(|file| file.bytes().ok())
                .unwrap_or_default();
            package.add(
                "data/secret/test_group.yaml",
                [&own[..], format!("max_score: {total}\n").as_bytes()].concat(),
            );
        } else {
            let settings = |range: f64, flags: &str| {
                format!("on_reject: continue\nrange: 0 {range}\ngrader_flags: {flags}\n")
            };
            package.add("data/testdata.yaml", settings(total, "ignore_sample"));
            package.add("data/secret/testdata.yaml", settings(total, "first_error accept_if_any_accepted"));
            if !samples.is_empty() {
                // A checker that writes scores has to be told some worth.
                let (range, worth) =
                    if self.writes_score { (1.0, "output_validator_flags: \"1\"\n") } else { (0.0, "") };
                package.add(
                    "data/sample/testdata.yaml",
                    settings(range, "first_error min") + "accept_score: 0\n" + worth,
                );
            }
        }
        narrowed
    }

    /// The name and the text of a subtask's settings. The validator knows its constraints by `name`.
    fn settings(
        &self,
        subtask: &Subtask,
        name: Option<&String>,
        package: &mut Package,
    ) -> (&'static str, String) {
        let Subtask { points, rule, ref tests, group } = *subtask;
        if self.version == Version::Newer {
            let group = self.outgoing.name_of(&self.outgoing.problem.groups[group]);
            package.lose(points.fract() != 0.0, msg!("loss-fraction", group));
            let aggregation = match rule {
                Scoring::All => "pass-fail",
                Scoring::Sum => "sum",
                Scoring::Min => "min",
            };
            let arguments = name.map(|name| format!("input_validator_args: [\"--group\", \"{name}\"]\n"));
            return (
                "test_group.yaml",
                format!(
                    "max_score: {points}\nscore_aggregation: {aggregation}\n{}",
                    arguments.unwrap_or_default()
                ),
            );
        }
        let (each, reject, flags) = match rule {
            Scoring::Sum => {
                (points / tests.len() as f64, "continue", "first_error sum accept_if_any_accepted")
            }
            Scoring::All | Scoring::Min => (points, "break", "first_error min"),
        };
        // Shares must not add up to more than the range, even by rounding.
        let each = if each.fract() == 0.0 { each } else { (each * 1e9).floor() / 1e9 };
        let mut settings =
            format!("on_reject: {reject}\naccept_score: {each}\nrange: 0 {points}\ngrader_flags: {flags}\n");
        settings.extend(name.map(|name| format!("input_validator_flags: --group {name}\n")));
        settings.extend(self.writes_score.then(|| format!("output_validator_flags: \"{each}\"\n")));
        ("testdata.yaml", settings)
    }

    /// The numbers keep the order, which is that of the names in this format.
    fn add_tests(&self, folder: &str, tests: &[usize], package: &mut Package) {
        let width = self.outgoing.tests.len().to_string().len();
        for &test in tests {
            let stem = format!(
                "data/{folder}/{:0width$}-{}",
                test + 1,
                plain(&self.outgoing.problem.tests[test].name)
            );
            package.add_test([format!("{stem}.in"), format!("{stem}.ans")], &self.outgoing.tests[test]);
        }
    }
}

/// The format allows few characters in a name.
fn plain(name: &str) -> String {
    name.chars()
        .map(|letter| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' })
        .take(100)
        .collect()
}
