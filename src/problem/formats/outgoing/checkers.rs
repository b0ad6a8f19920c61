//! A problem's checker as one source in another judge's protocol.

use super::model::{Outgoing, Package, Program};
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::base::text::c_literal;
use crate::compare::{Layout, Rule};
use crate::problem::checker::{CheckerKind, CheckerProgram, Protocol};
use crate::problem::plan::Scoring;
use crate::toolchain::{Dialect, Source};

/// How a source shows that it may give partial credit.
const SIGNS_OF_PARTIAL_CREDIT: [&str; 6] =
    ["score_multiplier", "score.txt", "quitp", "_pc", "_points", "partially"];

/// What the other judge wants of a checker.
#[derive(Clone)]
pub struct Target {
    pub protocol: Protocol,
    /// Whether a share below 1 counts. Otherwise it is a rejection.
    pub partial_credit: bool,
    /// Whether a checker in the Kattis protocol gets the test's points, and must write its score.
    pub writes_score: bool,
}

impl Outgoing<'_> {
    /// The built-in checker that every test has, unless there is a program.
    pub fn rule(&self) -> Result<Option<Rule>> {
        let CheckerKind::Builtin(default) = self.problem.checker else { return Ok(None) };
        let mut rules = self.problem.tests.iter().map(|test| test.checking.rule.unwrap_or(default));
        let first = rules.next().unwrap_or(default);
        if rules.any(|rule| rule != first) {
            return Err(self.refusal(msg!("export-checker-by-test")));
        }
        Ok(self.problem.interactor.is_none().then_some(first))
    }

    /// The interactor, or else the checker program.
    pub fn program(&self) -> Option<&CheckerProgram> {
        match &self.problem.checker {
            _ if self.problem.interactor.is_some() => self.problem.interactor.as_ref(),
            CheckerKind::Program(program) => Some(program),
            CheckerKind::Builtin(_) => None,
        }
    }

    /// Whether the checker may give partial credit, and some group would count it.
    pub fn has_partial_credit(&self) -> bool {
        let may_give = |program: &CheckerProgram| {
            let source = Source::of_setter(&program.path, self.languages);
            let texts = source
                .iter()
                .flat_map(|source| &source.files)
                .filter(|(name, _)| !name.ends_with("testlib.h"));
            let mut texts = texts.filter_map(|(_, file)| file.bytes().ok());
            matches!(program.protocol, Protocol::Cms | Protocol::Themis { .. })
                || texts.any(|text| {
                    SIGNS_OF_PARTIAL_CREDIT.iter().any(|sign| bstr::ByteSlice::contains_str(&text[..], sign))
                })
        };
        let mut scored = self.problem.groups.iter().filter(|group| group.points > 0.0);
        scored.any(|group| group.rule != Scoring::All) && self.program().is_some_and(may_give)
    }

    /// For a format in which partial credit counts in every group, and locks none.
    pub fn target(&self, protocol: Protocol, package: &mut Package) -> Target {
        let partial_credit = self.has_partial_credit();
        for group in &self.problem.groups {
            let is_strict = group.rule == Scoring::All || !group.depends.is_empty();
            package.lose(
                partial_credit && is_strict && group.points > 0.0,
                msg!("loss-partial-counts", group = self.name_of(group)),
            );
        }
        Target { protocol, partial_credit, writes_score: false }
    }

    /// The program as it is, in one file.
    pub fn own_program(&self, program: &CheckerProgram) -> Result<(Program, Option<Dialect>)> {
        let source = Source::of_setter(&program.path, self.languages)?;
        let language = &self.languages.0[source.language];
        let text = source
            .as_one_file(language)
            .ok_or_else(|| self.refusal(msg!("export-checker-files", path = program.path)))?;
        Ok((
            Program { text, extension: language.extensions[0].clone(), protocol: program.protocol.clone() },
            language.dialect,
        ))
    }

    /// The checker or the interactor for `target`: the problem's own if it fits, and else one that is written or adapted.
    pub fn checker_for(&self, target: &Target, package: &mut Package) -> Result<Program> {
        let program = match (self.rule()?, self.program()) {
            (_, Some(program)) => self.adapted(program, target)?,
            (rule, None) => built_in(rule.unwrap_or_default(), target),
        };
        package.checker = self.problem.interactor.is_none().then(|| program.clone());
        Ok(program)
    }

    fn adapted(&self, program: &CheckerProgram, target: &Target) -> Result<Program> {
        let (own, dialect) = self.own_program(program)?;
        let checking = || self.problem.tests.iter().map(|test| &test.checking);
        let (first, has_partial_credit) = (&self.problem.tests[0].checking, self.has_partial_credit());
        // Samples are often worth nothing, and a checker's points then mean nothing there.
        let mut worths =
            checking().filter_map(|own| own.worth).filter(|&worth| worth > 0.0 && has_partial_credit);
        let worth = worths.next();
        if checking().any(|own| own.arguments != first.arguments) || worths.any(|other| Some(other) != worth)
        {
            return Err(self.refusal(msg!("export-checker-by-test")));
        }
        let arguments: Vec<_> = program.arguments.iter().chain(&first.arguments).collect();
        let gives_shares = SIGNS_OF_PARTIAL_CREDIT[..2].iter().any(|sign| own.text.contains(sign));
        let fits = match (&own.protocol, &target.protocol) {
            (Protocol::Kattis, Protocol::Kattis) => {
                !target.writes_score && (!gives_shares || target.partial_credit && worth.is_none())
            }
            (Protocol::Testlib, Protocol::Testlib) => !has_partial_credit || worth == Some(100.0),
            (Protocol::Cms, Protocol::Cms) | (Protocol::Themis { .. }, Protocol::Themis { .. }) => {
                target.partial_credit
            }
            _ => false,
        };
        if fits && arguments.is_empty() {
            return Ok(own);
        }
        let (interactive, worth) = (self.problem.interactor.is_some(), worth.unwrap_or(0.0));
        let [input, output] =
            file_names(&own.protocol).or(file_names(&target.protocol)).unwrap_or(["input", "output"]);
        let (text, extension) = match (dialect, &own.protocol) {
            (Some(Dialect::Gcc), inner) => {
                let listed: String = arguments.iter().map(|word| c_literal(word.as_bytes()) + ", ").collect();
                let settings = format!(
                    "const Protocol INNER = {};\nconst bool INTERACTIVE = {interactive};\nconst double WORTH = {worth};\n\
                     const char *const ARGUMENTS[] = {{{listed}nullptr}};",
                    name_of(inner)
                );
                // The testlib that is made for Themis speaks its protocol only under this name.
                let themis = if file_names(inner).is_some() { "#define THEMIS 1\n" } else { "" };
                let adapter = include_str!("adapter.h");
                (
                    format!(
                        "{}{adapter}#undef THEMIS\n{themis}\n{}",
                        protocol_in_cpp(target, [input, output], &settings),
                        own.text
                    ),
                    "cpp",
                )
            }
            (Some(Dialect::Rust), Protocol::Kattis) => {
                let settings = format!(
                    "const PROTOCOL: &str = {:?};\n    const INPUT_NAME: &str = {input:?};\n    const OUTPUT_NAME: &str = {output:?};\n    \
                     const PARTIAL_CREDIT: bool = {};\n    const INTERACTIVE: bool = {interactive};\n    const WORTH: f64 = {worth:?};\n    \
                     const ARGUMENTS: &[&str] = &{arguments:?};",
                    name_of(&target.protocol),
                    target.partial_credit,
                );
                let adapter = include_str!("adapter.rs.txt").replace("SETTINGS", &settings);
                (own.text.replace("fn main(", "fn checker_main(") + &adapter, "rs")
            }
            _ => return Err(self.refusal(msg!("export-checker-language", path = program.path))),
        };
        Ok(Program { text, extension: extension.into(), protocol: target.protocol.clone() })
    }
}

fn built_in(rule: Rule, target: &Target) -> Program {
    let layout = rule.layout;
    let flags = [
        ("SAME_BYTES", layout == Layout::Exact),
        ("BY_LINES", matches!(layout, Layout::Lines | Layout::NonblankLines | Layout::UnorderedLines)),
        ("SKIP_BLANK_LINES", matches!(layout, Layout::NonblankLines | Layout::UnorderedLines)),
        ("UNORDERED", layout.is_unordered()),
        ("IGNORE_CASE", rule.ignore_case),
        ("EXACT_SPACING", rule.exact_spacing),
    ];
    let [absolute, relative] = [rule.absolute, rule.relative].map(|error| error.unwrap_or(-1.0));
    let settings = flags.map(|(name, value)| format!("const bool {name} = {value};\n")).concat()
        + &format!("const long double ABSOLUTE_ERROR = {absolute:e}L, RELATIVE_ERROR = {relative:e}L;");
    let names = file_names(&target.protocol).unwrap_or_default();
    let text = protocol_in_cpp(target, names, &settings) + include_str!("compare.h");
    Program { text, extension: "cpp".into(), protocol: target.protocol.clone() }
}

fn protocol_in_cpp(target: &Target, names: [&str; 2], further: &str) -> String {
    let [input, output] = names.map(|name| c_literal(name.as_bytes()));
    let settings = format!(
        "const Protocol PROTOCOL = {};\nconst bool PARTIAL_CREDIT = {};\n\
         const char *const INPUT_NAME = {input}, *const OUTPUT_NAME = {output};\n{further}",
        name_of(&target.protocol),
        target.partial_credit
    );
    // A checker for Themis may be built with this name defined.
    format!("#undef THEMIS\n{}", include_str!("protocol.h").replace("SETTINGS", &settings))
}

fn file_names(protocol: &Protocol) -> Option<[&str; 2]> {
    if let Protocol::Themis { input, output } = protocol { Some([input, output]) } else { None }
}

fn name_of(protocol: &Protocol) -> &'static str {
    match protocol {
        Protocol::Kattis => "KATTIS",
        Protocol::Testlib => "TESTLIB",
        Protocol::Cms => "CMS",
        Protocol::Themis { .. } => "THEMIS",
    }
}
