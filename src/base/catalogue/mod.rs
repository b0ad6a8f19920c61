//! The wording of every message, in Fluent's syntax: a folder for each language, and in it a file for each module.
//!
//! Ledgers store the ids and the arguments of messages. A message that can be stored therefore keeps both for ever,
//! though its wording may change.

use std::borrow::Cow;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

/// Files are parsed in this order until a message is found, so those that most runs need come first.
macro_rules! files_of {
    ($folder:literal) => {
        files_of!($folder: "terminal" "grading" "compare" "pages" "base" "toolchain" "course" "problem" "authoring"
            "package" "input" "sandbox" "workspace" "cli" "room" "infer" "audit" "diagnosis" "export" "manage" "cluster")
    };
    ($folder:literal: $($name:literal)*) => {
        [$(File::new($folder, include_str!(concat!($folder, "/", $name, ".ftl")))),*]
    };
}

struct File {
    code: &'static str,
    text: &'static str,
    parsed: OnceLock<FluentBundle<FluentResource>>,
}

impl File {
    const fn new(code: &'static str, text: &'static str) -> Self {
        Self { code, text, parsed: OnceLock::new() }
    }

    fn bundle(&self) -> &FluentBundle<FluentResource> {
        self.parsed.get_or_init(|| {
            let mut bundle =
                FluentBundle::new_concurrent(vec![self.code.parse().expect("the code is valid")]);
            // Both languages run from left to right, and terminals would show the marks that isolate arguments.
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(self.text.into()).expect("the catalogue is valid");
            bundle.add_resource_overriding(resource);
            bundle
        })
    }
}

/// The wording of a message in the language with this code. An id that the catalogue lacks stands for itself, so that
/// no report is lost over it.
pub fn wording<'a>(code: &str, id: &'a str, arguments: Option<&FluentArgs>) -> Cow<'a, str> {
    static ENGLISH: [File; 21] = files_of!("en");
    static VIETNAMESE: [File; 21] = files_of!("vi");
    let files = if code == "vi" { &VIETNAMESE } else { &ENGLISH };
    let mut bundles = files.iter().map(File::bundle);
    match bundles.find_map(|bundle| Some((bundle, bundle.get_message(id)?.value()?))) {
        Some((bundle, pattern)) => bundle.format_pattern(pattern, arguments, &mut Vec::new()),
        None => id.into(),
    }
}
