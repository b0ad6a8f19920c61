//! The `data/` tree of an ICPC package, as tests and flat groups.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::keys;
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::base::paths::{children, name_of};
use crate::compare::Rule;
use crate::problem::formats::pairs;
use crate::problem::formats::shared::unsupported;
use crate::problem::formats::yaml::Yaml;
use crate::problem::plan::{Group, Origin, Scoring, TestPlan};

pub struct Data<'a> {
    root: PathBuf,
    metadata: &'a Yaml,
    scored: bool,
    custom_checker: bool,
    settings_read: Vec<PathBuf>,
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

/// What decides whether a legacy group counts as accepted.
enum Acceptance {
    /// Each of these groups is passed.
    AllOf(Vec<usize>),
    /// Something that dependencies cannot say, as this file sets it.
    Unsupported(Yaml),
}

impl<'a> Data<'a> {
    pub fn read(package: &Path, metadata: &'a Yaml, legacy: bool, custom_checker: bool) -> Result<Self> {
        let (root, scored) = (package.join("data"), metadata.has("type", "scoring"));
        let mut data = Self {
            root: root.clone(),
            metadata,
            scored,
            custom_checker,
            settings_read: Vec::new(),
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
        for folder in
            ["", "sample", "secret"].map(|name| root.join(name)).iter().filter(|folder| folder.is_dir())
        {
            let files =
                if *folder == root { children(folder).collect() } else { pairs::files_in(folder, 16)? };
            let is_settings =
                |file: &&PathBuf| ["testdata.yaml", "test_group.yaml"].contains(&name_of(file).as_str());
            if let Some(path) =
                files.iter().filter(is_settings).find(|file| !data.settings_read.contains(file))
            {
                return Err(fault!("icpc-misplaced-settings", path));
            }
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
        let validator_arguments = arguments_by_validator(settings)?.remove("").unwrap_or_default();
        for input in inputs {
            let own = Yaml::read(&input.with_extension("yaml"))?;
            keys::check_test(&own)?;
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
                validator_arguments: Some(arguments_by_validator(&own)?),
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
    fn legacy_group(
        &mut self,
        folder: &Path,
        parent: &Yaml,
        depends: &[usize],
        depth: usize,
    ) -> Result<Acceptance> {
        let settings = Yaml::read(&folder.join("testdata.yaml"))?.inheriting(parent);
        keys::check_legacy_group(&settings)?;
        self.settings_read.push(settings.path.clone());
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
            _ if stops && !folders.is_empty() && !inputs.is_empty() => Some(msg!("icpc-feature-mixed-break")),
            _ => None,
        };
        if let Some(feature) = feature {
            return Err(settings.unsupported(feature));
        }

        let shares = if mode == "sum" { inputs.len() as f64 } else { 1.0 };
        let accept_score = settings.number("accept_score")?.unwrap_or(1.0);
        let validator_scores = self.scored && self.metadata.has("validation", "score");
        let most = settings.words("range")?.last().and_then(|most| most.parse::<f64>().ok());
        let most = most.filter(|most| validator_scores && (0.0..=1e9).contains(most));
        if validator_scores && most.is_none() && !inputs.is_empty() {
            return Err(settings.unsupported(msg!("icpc-feature-no-range")));
        }
        let points = most.unwrap_or(accept_score * shares);
        let rule = if mode == "min" { Scoring::Min } else { Scoring::Sum };
        let (first_group, first_test) = (self.groups.len(), self.tests.len());
        self.add(
            folder,
            &inputs,
            &settings,
            most.unwrap_or(0.0),
            Group { points, rule, depends: depends.into(), stops_at_failure: stops, ..Group::default() },
        )?;
        let verdict_mode = flags.iter().rfind(|flag| flag.contains("_error") || *flag == "always_accept");
        let always_accepts = verdict_mode.is_some_and(|mode| mode == "always_accept");
        let accepts_any = settings.has("grader_flags", "accept_if_any_accepted");
        for test in &mut self.tests[first_test..] {
            test.checking.passes_group = accepts_any && folders.is_empty();
            test.checking.default_points = most.map(|_| accept_score);
            // The range bounds the sum, and says nothing of how the tests share it.
            if most.is_some() && shares > 1.0 {
                (test.weight, test.checking.earns_weight) = (points, true);
            }
        }

        let (mut needed, mut obstacle): (Vec<_>, Option<Yaml>) =
            ((first_group..self.groups.len()).collect(), None);
        let mut samples = 0..0;
        for inner in &folders {
            if stops && let Some(settings) = &obstacle {
                return Err(settings.unsupported(msg!("icpc-feature-any-over-subgroups")));
            }
            let (first, earlier) = (self.groups.len(), if stops { &needed[..] } else { &[] });
            let acceptance = self.legacy_group(inner, &settings, &[depends, earlier].concat(), depth + 1)?;
            if depth == 0 && inner.ends_with("sample") {
                samples = first..self.groups.len();
                if settings.has("grader_flags", "ignore_sample") {
                    self.groups[first..].iter_mut().for_each(|group| group.points = 0.0);
                    self.tests
                        .iter_mut()
                        .filter(|test| test.sample)
                        .for_each(|test| test.checking.earns_weight = false);
                    continue;
                }
            }
            match acceptance {
                Acceptance::AllOf(groups) => needed.extend(groups),
                Acceptance::Unsupported(settings) => obstacle = Some(settings),
            }
        }
        if let Some(most) = most {
            // The samples have only what the secret tests leave of the range.
            let secret = self.points_of(first_group..self.groups.len()) - self.points_of(samples.clone());
            self.bound(samples, (most - secret).max(0.0));
            self.bound(first_group..self.groups.len(), most);
        }
        Ok(match obstacle {
            _ if always_accepts => Acceptance::AllOf(Vec::new()),
            _ if accepts_any && !folders.is_empty() => Acceptance::Unsupported(settings),
            Some(settings) => Acceptance::Unsupported(settings),
            None => Acceptance::AllOf(needed),
        })
    }

    fn points_of(&self, groups: Range<usize>) -> f64 {
        self.groups[groups].iter().map(|group| group.points).sum()
    }

    /// Makes the groups worth no more than `most` together. Their tests still earn what the validator gives.
    fn bound(&mut self, groups: Range<usize>, most: f64) {
        let total = self.points_of(groups.clone());
        if total <= most + 1e-6 {
            return;
        }
        let (mut points_left, mut total_left) = (most, total);
        for group in self.groups[groups].iter_mut().filter(|group| group.points > 0.0) {
            let shares = if group.rule == Scoring::Sum { group.tests.len() as f64 } else { 1.0 };
            for &test in &group.tests {
                let test = &mut self.tests[test];
                if !test.checking.earns_weight {
                    (test.weight, test.checking.earns_weight) = (group.points / shares, true);
                }
            }
            // Whole numbers add up exactly, and the last group takes what is left.
            let share = points_left * group.points / total_left;
            total_left -= group.points;
            group.points = match share {
                _ if total_left < 1e-6 => points_left,
                1.0.. => share.floor(),
                _ => share,
            };
            points_left -= group.points;
        }
    }

    fn newer_settings(&mut self, folder: &Path) -> Result<Yaml> {
        let settings = Yaml::read(&folder.join("test_group.yaml"))?;
        keys::check_newer_group(&settings)?;
        self.settings_read.push(settings.path.clone());
        Ok(settings)
    }

    fn newer_groups(&mut self) -> Result<()> {
        let (sample, secret) = (self.root.join("sample"), self.root.join("secret"));
        // The format has no settings in data/ itself, but BAPCtools writes them there.
        let shared = self.newer_settings(&self.root.clone())?;
        let of_sample = self.newer_settings(&sample)?.inheriting(&shared);
        self.add(&sample, &all_inputs(&sample)?, &of_sample, 0.0, Group::default())?;

        let top = self.newer_settings(&secret)?.inheriting(&shared);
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
        folders.iter().try_for_each(|folder| {
            let own = self.newer_settings(folder)?;
            self.newer_group(folder, &own, &top, (None, "pass-fail"))
        })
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

/// The arguments for input validators by their names, where the empty name stands for all.
fn arguments_by_validator(settings: &Yaml) -> Result<BTreeMap<String, Vec<String>>> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for key in ["input_validator_flags", "input_validator_args"] {
        let words = |name: &str| settings.words(&format!("{key}/{name}"));
        match settings.get(key).and_then(|value| value.as_object()) {
            None => by_name.entry(String::new()).or_default().extend(settings.words(key)?),
            Some(map) if map.contains_key("name") && map.contains_key("flags") => {
                by_name.insert(words("name")?.join(" "), words("flags")?);
            }
            Some(map) => {
                for name in map.keys() {
                    by_name.insert(name.clone(), words(name)?);
                }
            }
        }
    }
    Ok(by_name)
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
