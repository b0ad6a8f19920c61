//! Chooses the reader for a problem's folder, and holds what it read to the rules of every format.

use std::path::{Path, PathBuf};

use super::formats::native::{self, Defaults, Overlay};
use super::formats::{cms, dmoj, icpc, pairs, polygon, themis, unread};
use super::model::Problem;
use super::plan::Origin;
use crate::base::fault::{Result, fault};
use crate::base::message::msg;
use crate::base::paths::name_of;
use crate::base::text;
use crate::base::units::Bytes;
use crate::toolchain::Languages;

/// The launcher takes up to 5 MiB before a program starts, so nothing passes under a lower limit.
const LEAST_MEMORY: Bytes = Bytes::mib(6);

/// A format of another judge that can be read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Foreign {
    Icpc,
    Polygon,
    Themis,
    Dmoj,
    Cms,
}

/// Reads the problem in `folder`, whatever its format. Its generated tests will be kept in `cases`.
pub fn read(folder: &Path, cases: PathBuf, defaults: &Defaults, languages: &Languages) -> Result<Problem> {
    let has_settings = folder.join("problem.toml").exists();
    let format = Foreign::of(folder);
    let is_read = matches!(format, Some(Foreign::Dmoj | Foreign::Cms));
    let unread = unread::settings_in(folder).filter(|_| !is_read);
    let mut problem = match (format, &unread) {
        (Some(format), _) if has_settings && format.yields_to_own_tests(folder, languages)? => {
            let mut problem = native::read(folder, cases, defaults, languages)?;
            problem.warnings.push(msg!("problem-own-tests-only", folder, format = format.name()));
            problem
        }
        (Some(format), _) => {
            let overlay = Overlay::open(folder, languages)?;
            let problem = match format {
                Foreign::Icpc => icpc::read(folder, cases, languages),
                Foreign::Polygon => polygon::read(folder, cases, languages),
                Foreign::Themis => themis::read(folder, cases, languages, overlay.names_checker()),
                Foreign::Dmoj => dmoj::read(folder, cases, defaults, languages, overlay.names_checker()),
                Foreign::Cms => cms::read(folder, cases, languages, overlay.names_checker()),
            };
            overlay.apply(problem?)?
        }
        (None, Some((path, format))) if !has_settings => {
            return Err(fault!("problem-format-unread", path, format));
        }
        (None, _) => native::read(folder, cases, defaults, languages)?,
    };
    problem.warnings.extend(unread.map(|(path, format)| msg!("problem-settings-unread", path, format)));
    check_memory(&problem)?;
    Ok(problem)
}

impl Foreign {
    fn of(folder: &Path) -> Option<Self> {
        if ["problem.yaml", "domjudge-problem.ini"].iter().any(|name| folder.join(name).exists()) {
            Some(Self::Icpc)
        } else if folder.join("problem.xml").exists() {
            Some(Self::Polygon)
        } else if folder.join(dmoj::SETTINGS).exists() {
            Some(Self::Dmoj)
        } else if folder.join(cms::SETTINGS).exists() {
            Some(Self::Cms)
        } else {
            themis::is_task(folder).then_some(Self::Themis)
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Icpc => "ICPC",
            Self::Polygon => "Polygon",
            Self::Themis => "Themis",
            Self::Dmoj => "DMOJ",
            Self::Cms => "CMS",
        }
    }

    /// Whether a folder with a `problem.toml` has been converted: it has tests in judge's own layout, or none in this one.
    fn yields_to_own_tests(self, folder: &Path, languages: &Languages) -> Result<bool> {
        let mut own = pairs::inputs(folder)?;
        Ok(match self {
            Self::Icpc => !own.is_empty() || !folder.join("data").is_dir(),
            Self::Cms => !own.is_empty(),
            // DMOJ's tests lie just where judge looks for its own.
            Self::Dmoj => !own.is_empty() && !dmoj::lists_cases(folder),
            Self::Polygon => match polygon::read(folder, PathBuf::new(), languages) {
                // A package may keep its inputs just where judge looks for its own.
                Ok(package) => own.iter().any(|input| {
                    !package
                        .tests
                        .iter()
                        .any(|test| matches!(&test.input, Origin::File(path) if path == input))
                }),
                Err(_) => !own.is_empty() || !polygon_lists_tests(folder),
            },
            Self::Themis => {
                // A task often has a sample, a test from `stress` or a scratch pair of files beside its tests.
                let is_aside = |name: String| name.starts_with("sample") || name.starts_with("stress-");
                own.retain(|input| !is_aside(name_of(input).to_lowercase()));
                let is_stray = matches!(&own[..], [only] if only.parent() == Some(folder));
                !own.is_empty() && !is_stray || !themis::has_tests(folder)
            }
        })
    }
}

fn polygon_lists_tests(folder: &Path) -> bool {
    let xml = text::read_string(&folder.join("problem.xml"), Bytes::mib(16), msg!("kind-settings"));
    xml.ok().is_none_or(|xml| xml.contains("<testset"))
}

fn check_memory(problem: &Problem) -> Result<()> {
    let too_low = problem.tests.iter().find_map(|test| {
        let limit = test.memory.unwrap_or(problem.memory);
        (limit < LEAST_MEMORY && !problem.output_only).then_some((test, limit))
    });
    let Some((test, limit)) = too_low else { return Ok(()) };
    let (folder, least) = (&problem.folder, LEAST_MEMORY);
    Err(match test.memory {
        Some(_) => fault!("problem-test-memory-too-low", folder, test = test.name, limit, least),
        None => fault!("problem-memory-too-low", folder, limit, least),
    })
}
