//! The `data/` tree of an ICPC package, as tests and flat groups.

use std::path::{Path, PathBuf};

use super::yaml::Yaml;
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::base::paths::{children, name_of};
use crate::compare::Rule;
use crate::problem::formats::pairs;
use crate::problem::formats::shared::unsupported;
use crate::problem::plan::{Group, Origin, Scoring, TestPlan};

pub struct Data<'a> {
    root: PathBuf,
    metadata: &'a Yaml,
    scored: bool,
    custom_checker: bool,
    pub tests: Vec<TestPlan>,
    pub groups: Vec<Group>,
}

/// The inputs and the folders in `folder`, each in lexicographic order.
fn contents(folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let mut entries: Vec<_> = children(folder).collect();
    entries.sort_by_key(|entry| if entry.is_dir() { entry.clone() } else { entry.with_extension("") });
    let (folders, files): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.is_dir());
    (
        files
            .into_iter()
            .filter(|file| file.extension().is_some_and(|extension| extension == "in"))
            .collect(),
        folders,
    )
}

impl<'a> Data<'a> {
    pub fn read(package: &Path, metadata: &'a Yaml, legacy: bool, custom_checker: bool) -> Result<Self> {
        let (root, scored) = (package.join("data"), metadata.has("type", "scoring"));
        let mut data = Self {
            root: root.clone(),
            metadata,
            scored,
            custom_checker,
            tests: Vec::new(),
            groups: Vec::new(),
        };
        // Drafts of the newer format kept the older files.
        let older = |folder: &Path| folder.join("testdata.yaml").exists();
        if legacy || older(&root) || older(&root.join("secret")) {
            data.legacy_group(&root, &Yaml { path: root.clone(), value: Default::default() }, &[], 0)?;
        } else {
            data.newer_groups()?;
        }
        if data.tests.is_empty() {
            return Err(fault!("icpc-no-tests", folder = root));
        }
        if !scored {
            // Each keeps its validator's arguments, and all must pass for the points of the last.
            for (index, group) in data.groups.iter_mut().enumerate() {
                *group = Group {
                    points: 0.0,
                    rule: Scoring::All,
                    depends: (0..index).collect(),
                    stops_at_failure: true,
                    ..group.clone()
                };
            }
            data.groups.last_mut().expect("there are tests").points = 100.0;
        }
        Ok(data)
    }

    fn path_in_data(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().into_owned()
    }

    /// Adds the tests as a group. `worth` is the most that a checker's `score.txt` may give one, or 0 to ignore it.
    fn add(
        &mut self,
        folder: &Path,
        inputs: &[PathBuf],
        settings: &Yaml,
        worth: f64,
        group: Group,
    ) -> Result<()> {
        let first = self.tests.len();
        let validator_arguments =
            [settings.words("input_validator_flags")?, settings.words("input_validator_args")?].concat();
        for input in inputs {
            let own = Yaml::read(&input.with_extension("yaml"))?;
            own.refuse(&["input_validator_args"])?;
            let own = own.inheriting(settings);
            own.refuse(&["args", "static_validation_score"])?;
            if input.with_extension("files").exists() {
                return Err(unsupported(input, msg!("icpc-feature-test-files")));
            }
            let flags = [
                self.metadata.words("validator_flags")?,
                own.words("output_validator_flags")?,
                own.words("output_validator_args")?,
            ]
            .concat();
            let name = self.path_in_data(&input.with_extension(""));
            let mut test = TestPlan {
                answer: Some(input.with_extension("ans")),
                sample: name.starts_with("sample/"),
                ..TestPlan::new(name.replace('/', "-"), Origin::File(input.clone()))
            };
            test.checking.worth = Some(worth);
            if self.custom_checker {
                test.checking.arguments = flags;
            } else {
                let unknown = |flag| own.unsupported(msg!("icpc-feature-checker-flag", flag));
                test.checking.rule = Some(default_checker(&flags).map_err(unknown)?);
            }
            self.tests.push(test);
        }
        if !inputs.is_empty() {
            let name = self.path_in_data(folder).replace('/', "-");
            self.groups.push(Group {
                name: if name.is_empty() { None } else { Some(name) },
                tests: (first..self.tests.len()).collect(),
                validator_arguments,
                passes_in_part: true,
                ..group
            });
        }
        Ok(())
    }

    /// `depends` are the groups whose failure keeps this one from being run.
    fn legacy_group(&mut self, folder: &Path, parent: &Yaml, depends: &[usize], depth: usize) -> Result<()> {
        let settings = Yaml::read(&folder.join("testdata.yaml"))?.inheriting(parent);
        let (inputs, mut folders) = contents(folder);
        folders.retain(|inner| depth > 0 || ["sample", "secret"].contains(&name_of(inner).as_str()));
        let flags = settings.words("grader_flags")?;
        let mode = flags
            .iter()
            .rfind(|flag| ["sum", "avg", "min", "max"].contains(&flag.as_str()))
            .map_or("sum", String::as_str);
        let stops = !settings.has("on_reject", "continue");
        let lenient = ["always_accept", "accept_if_any_accepted", "ignore_sample"]
            .into_iter()
            .find(|flag| settings.has("grader_flags", flag));
        let feature = match (self.scored, mode) {
            _ if depth > 16 => Some(msg!("icpc-feature-deep-tree")),
            _ if settings.has("grading", "custom") => Some(msg!("icpc-feature-custom-grader")),
            (false, _) => lenient.map(|flag| msg!("icpc-feature-flag-in-pass-fail", flag)),
            _ if settings.number("reject_score")?.is_some_and(|score| score > 0.0) => {
                Some(Message::text("`reject_score`"))
            }
            (_, "max") => Some(msg!("icpc-feature-max")),
            (_, "avg") if stops => Some(msg!("icpc-feature-avg-break")),
            (_, "min" | "avg") if !folders.is_empty() => Some(msg!("icpc-feature-mode-over-subgroups", mode)),
            _ if stops && !folders.is_empty() && (!inputs.is_empty() || depth > 0 && lenient.is_some()) => {
                Some(msg!("icpc-feature-mixed-break"))
            }
            _ => None,
        };
        if let Some(feature) = feature {
            return Err(settings.unsupported(feature));
        }

        let shares = if mode == "sum" { inputs.len() as f64 } else { 1.0 };
        let (mut points, mut worth) = (settings.number("accept_score")?.unwrap_or(1.0) * shares, 0.0);
        if self.scored && self.metadata.has("validation", "score") && !inputs.is_empty() {
            let most = settings
                .words("range")?
                .last()
                .and_then(|most| most.parse::<f64>().ok())
                .filter(|most| most.is_finite());
            points = most.ok_or_else(|| settings.unsupported(msg!("icpc-feature-no-range")))?;
            worth = points / shares;
        }
        let rule = if mode == "min" { Scoring::Min } else { Scoring::Sum };
        self.add(
            folder,
            &inputs,
            &settings,
            worth,
            Group { points, rule, depends: depends.into(), stops_at_failure: stops, ..Group::default() },
        )?;

        let mut depends = depends.to_vec();
        for inner in folders {
            let first = self.groups.len();
            self.legacy_group(&inner, &settings, &depends, depth + 1)?;
            if depth == 0 && inner.ends_with("sample") && settings.has("grader_flags", "ignore_sample") {
                self.groups[first..].iter_mut().for_each(|group| group.points = 0.0);
            } else if stops {
                depends.extend(first..self.groups.len());
            }
        }
        Ok(())
    }

    fn newer_groups(&mut self) -> Result<()> {
        let (sample, secret) = (self.root.join("sample"), self.root.join("secret"));
        let settings_of = |folder: &Path| Yaml::read(&folder.join("test_group.yaml"));
        // The format has no settings in data/ itself, but BAPCtools writes them there.
        let shared = settings_of(&self.root)?;
        self.add(
            &sample,
            &all_inputs(&sample)?,
            &settings_of(&sample)?.inheriting(&shared),
            0.0,
            Group::default(),
        )?;

        let top = settings_of(&secret)?.inheriting(&shared);
        let folders: Vec<_> = contents(&secret)
            .1
            .into_iter()
            .filter(|folder| folder.join("test_group.yaml").exists())
            .collect();
        if folders.is_empty() {
            return self.newer_group(&secret, &top, &top, (Some(100.0), "sum"));
        }
        if self.scored && top.get("score_aggregation").is_some() && !top.has("score_aggregation", "sum") {
            return Err(top.unsupported(msg!("icpc-feature-aggregation")));
        }
        if contents(&secret).1.len() > folders.len() || !contents(&secret).0.is_empty() {
            return Err(top.mistake(msg!("icpc-mixed-secret")));
        }
        folders
            .iter()
            .try_for_each(|folder| self.newer_group(folder, &settings_of(folder)?, &top, (None, "pass-fail")))
    }

    /// `defaults` are the most points and the aggregation. Neither is inherited from `top`.
    fn newer_group(
        &mut self,
        folder: &Path,
        own: &Yaml,
        top: &Yaml,
        defaults: (Option<f64>, &str),
    ) -> Result<()> {
        let inputs = all_inputs(folder)?;
        let most =
            if own.has("max_score", "unbounded") { None } else { own.number("max_score")?.or(defaults.0) };
        if self.scored && most.is_none() {
            return Err(own.unsupported(msg!("icpc-feature-unbounded")));
        }
        let points = most.unwrap_or(0.0);
        let (rule, worth) = match own.words("score_aggregation")?.first().map_or(defaults.1, String::as_str) {
            _ if !self.scored => (Scoring::All, 0.0),
            "pass-fail" => (Scoring::All, 0.0),
            "sum" => (Scoring::Sum, points / inputs.len().max(1) as f64),
            "min" => (Scoring::Min, points),
            other => {
                return Err(own.mistake(msg!("icpc-bad-aggregation", value = other)));
            }
        };
        let earlier = |name: String| {
            let found = self.groups.iter().position(|group| group.name == Some(name.replace('/', "-")));
            found.ok_or_else(|| own.mistake(msg!("icpc-bad-require-pass", name)))
        };
        let depends = [own.words("require_pass")?, top.words("require_pass")?]
            .concat()
            .into_iter()
            .map(earlier)
            .collect::<Result<_>>()?;
        self.add(
            folder,
            &inputs,
            &own.clone().inheriting(top),
            worth,
            Group { points, rule, depends, ..Group::default() },
        )
    }
}

fn all_inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut inputs = pairs::files_in(folder, 16)?;
    inputs.retain(|file| file.extension().is_some_and(|extension| extension == "in"));
    inputs.sort_by_key(|input| input.with_extension("").into_os_string());
    Ok(inputs)
}

/// The format's default checker under these flags, or the flag that it does not know.
fn default_checker(flags: &[String]) -> Result<Rule, &str> {
    let (mut rule, mut flags) = (Rule { ignore_case: true, ..Rule::default() }, flags.iter());
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            flags
                .next()
                .and_then(|number| number.parse().ok())
                .filter(|number: &f64| *number >= 0.0)
                .map(Some)
                .ok_or(flag.as_str())
        };
        match flag.as_str() {
            "case_sensitive" => rule.ignore_case = false,
            "space_change_sensitive" => rule.exact_spacing = true,
            "float_absolute_tolerance" => rule.absolute = tolerance()?,
            "float_relative_tolerance" => rule.relative = tolerance()?,
            "float_tolerance" => [rule.absolute, rule.relative] = [tolerance()?; 2],
            unknown => return Err(unknown),
        }
    }
    Ok(rule)
}
