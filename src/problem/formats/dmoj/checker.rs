//! The `checker` and `interactive` keys of `init.yml`.

use std::path::Path;

use serde_json::Value;

use crate::base::fault::Result;
use crate::base::message::msg;
use crate::compare::{Layout, Rule};
use crate::problem::checker::{CheckerKind, CheckerProgram, Protocol};
use crate::problem::formats::shared::inside;
use crate::problem::formats::yaml::Yaml;
use crate::toolchain::{Languages, read_source};

/// The one checker in Python that is read, since `judge export` writes it: its name and its text.
pub const RUNNER: (&str, &str) = ("run_checker.py", include_str!("run_checker.py"));

pub fn checker(folder: &Path, init: &Yaml, languages: &Languages) -> Result<CheckerKind> {
    let name = init
        .get("checker/name")
        .or(init.get("checker"))
        .map_or(Some("standard"), Value::as_str)
        .unwrap_or_default();
    let arguments = init.section("checker/args");
    let allow = |known: &str| arguments.allow_only("", known);
    let layout = |layout| Ok(CheckerKind::Builtin(Rule { layout, ..Rule::default() }));
    match name {
        "standard" => allow("").and(layout(Layout::NonblankLines)),
        "unordered" => allow("").and(layout(Layout::UnorderedTokens)),
        "sorted" if arguments.has("split_on", "whitespace") => layout(Layout::UnorderedTokens),
        "sorted" => allow("split_on").and(layout(Layout::UnorderedLines)),
        "identical" => {
            allow("pe_allowed").and(Ok(CheckerKind::Builtin(Rule { exact_spacing: true, ..Rule::default() })))
        }
        "floats" | "floatsabs" | "floatsrel" => {
            allow("precision error_mode")?;
            let digits = arguments.number("precision")?.unwrap_or(6.0) as u32;
            let error = format!("1e-{digits}").parse().ok();
            let absolute = error.filter(|_| name != "floatsrel" && !arguments.has("error_mode", "relative"));
            let relative = error.filter(|_| name != "floatsabs" && !arguments.has("error_mode", "absolute"));
            Ok(CheckerKind::Builtin(Rule {
                layout: Layout::NonblankLines,
                absolute,
                relative,
                ..Rule::default()
            }))
        }
        "bridged" => {
            program(folder, &arguments, languages, &["default", "testlib", "cms"]).map(CheckerKind::Program)
        }
        _ if name == RUNNER.0
            && read_source(&folder.join(name)).is_ok_and(|text| text == RUNNER.1.as_bytes()) =>
        {
            let path = inside(folder, &arguments.words("source")?.join(" "), &init.path)?;
            Ok(CheckerKind::Program(CheckerProgram {
                path,
                protocol: Protocol::Cms,
                arguments: Vec::new(),
                time: None,
            }))
        }
        _ => Err(init.unsupported(format!("`checker: {name}`"))),
    }
}

pub fn interactor(folder: &Path, init: &Yaml, languages: &Languages) -> Result<Option<CheckerProgram>> {
    init.get("interactive")
        .map(|_| program(folder, &init.section("interactive"), languages, &["testlib"]))
        .transpose()
}

/// A program that DMOJ builds from `files`, of one of these types.
fn program(folder: &Path, settings: &Yaml, languages: &Languages, types: &[&str]) -> Result<CheckerProgram> {
    settings.refuse(&["flags", "args_format_string"])?;
    let known = "files lang type feedback flags time_limit memory_limit compiler_time_limit preprocessing_time unbuffered";
    settings.allow_only("", known)?;
    let kind = settings.words("type")?.pop().unwrap_or("default".into());
    if !types.contains(&kind.as_str()) {
        return Err(settings.unsupported(format!("`type: {kind}`")));
    }
    let files = settings.words("files")?;
    let [source] = &files.iter().filter(|name| languages.knows(name.as_ref())).collect::<Vec<_>>()[..] else {
        return Err(settings.unsupported(msg!("dmoj-feature-sources")));
    };
    let protocol = if kind == "cms" { Protocol::Cms } else { Protocol::Testlib };
    Ok(CheckerProgram {
        path: inside(folder, source, &settings.path)?,
        protocol,
        arguments: Vec::new(),
        time: None,
    })
}
