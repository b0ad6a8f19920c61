//! The wording of every message, in Fluent's syntax: a folder for each language, and in it a file for each module.
//!
//! Ledgers store the ids and the arguments of messages. A message that can be stored therefore keeps both for ever,
//! though its wording may change.

use std::borrow::Cow;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

macro_rules! files_of {
    ($folder:literal) => {
        files_of!($folder: "authoring" "base" "cli" "cluster" "compare" "course" "grading" "input" "pages" "problem"
            "sandbox" "terminal" "toolchain" "workspace")
    };
    ($folder:literal: $($name:literal)*) => { [$(include_str!(concat!($folder, "/", $name, ".ftl"))),*] };
}

fn bundle(code: &str) -> &'static FluentBundle<FluentResource> {
    static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] = [const { OnceLock::new() }; 2];
    let (bundle, files) =
        if code == "vi" { (&BUNDLES[1], &files_of!("vi")) } else { (&BUNDLES[0], &files_of!("en")) };
    bundle.get_or_init(|| {
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().expect("the code is valid")]);
        // Both languages run from left to right, and terminals would show the marks that isolate arguments.
        bundle.set_use_isolating(false);
        for &file in files {
            bundle.add_resource_overriding(
                FluentResource::try_new(file.into()).expect("the catalogue is valid"),
            );
        }
        bundle
    })
}

/// The wording of a message in the language with this code. An id that the catalogue lacks stands for itself, so that no report is lost over it.
pub fn wording<'a>(code: &str, id: &'a str, arguments: Option<&FluentArgs>) -> Cow<'a, str> {
    let bundle = bundle(code);
    match bundle.get_message(id).and_then(|message| message.value()) {
        Some(pattern) => bundle.format_pattern(pattern, arguments, &mut Vec::new()),
        None => id.into(),
    }
}
