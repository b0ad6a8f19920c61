//! Chooses the writer for a format.

use super::formats::icpc::Version;
use super::formats::outgoing::{Outgoing, Package};
use super::formats::{cms, dmoj, icpc, polygon, themis};
use crate::base::fault::Result;
use crate::base::message::msg;

/// A judge that a problem can be written for.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Destination {
    /// A Themis task
    Themis,
    /// An ICPC package, for Kattis or DOMjudge
    Icpc,
    /// A Polygon package
    Polygon,
    /// A problem for DMOJ or VNOJ
    Dmoj,
    /// A CMS task in the Italian format
    Cms,
}

impl Destination {
    /// As `--to` spells it.
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).expect("none is hidden").get_name().into()
    }
}

/// `version` counts only for ICPC.
pub fn write(outgoing: &Outgoing, to: Destination, version: Version) -> Result<Package> {
    let problem = outgoing.problem;
    let has_several_files =
        problem.tests.iter().any(|test| !test.more_inputs.is_empty() || !test.more_answers.is_empty());
    let obstacles = [
        (problem.output_only, msg!("export-output-only")),
        (has_several_files, msg!("export-several-files")),
        (!problem.included.is_empty() && to != Destination::Icpc, msg!("export-grader")),
    ];
    if let Some((_, feature)) = obstacles.into_iter().find(|(has, _)| *has) {
        return Err(outgoing.refusal(feature));
    }
    let mut package = match to {
        Destination::Themis => themis::write(outgoing),
        Destination::Icpc => icpc::write(outgoing, version),
        Destination::Polygon => polygon::write(outgoing),
        Destination::Dmoj => dmoj::write(outgoing),
        Destination::Cms => cms::write(outgoing),
    }?;
    let has_rare_rule =
        problem.tests.iter().any(|test| test.checking.earns_weight || test.checking.passes_group);
    package.lose(
        has_rare_rule
            && problem.groups.iter().any(|group| !group.depends.is_empty() || outgoing.program().is_some()),
        msg!("loss-rare-scoring"),
    );
    Ok(package)
}
