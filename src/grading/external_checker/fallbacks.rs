//! Builds a problem's own tools, which may be written in a newer C++ than students get.

use crate::base::blob::Blob;
use crate::base::fault::Result;
use crate::grading::runner::Runner;
use crate::toolchain::{Program, Source, Usage};

/// C++20 and C++23, by the names that older compilers know too.
const NEWER_STANDARDS: [&str; 2] = ["-std=gnu++2a", "-std=gnu++2b"];

impl Runner {
    /// The forms of a program to fall back on if it does not compile as it is.
    pub fn fallbacks(&self, source: &Source, usage: Usage) -> Result<Vec<Program>> {
        let language = &self.toolchains.languages.0[source.language];
        if language.id != "cpp" {
            return Ok(Vec::new());
        }
        let others = source.files[1..]
            .iter()
            .filter(|(name, _)| source.linked && language.has_extension_of(name.as_ref()));
        let names: String =
            source.files[..1].iter().chain(others).map(|(name, _)| format!(" {}", quoted(name))).collect();
        // The compiler reads `@NAME` as a file of further arguments.
        let under = |standard| {
            let arguments = [
                ("@arguments".into(), Blob::new([])),
                ("arguments".into(), Blob::new(format!("{standard}{names}"))),
            ];
            let files = arguments.into_iter().chain(source.files.clone()).collect();
            self.toolchains.program(Source { files, linked: false, ..source.clone() }, usage)
        };
        NEWER_STANDARDS.into_iter().map(under).collect()
    }

    /// The first form that compiles, or else `program` itself.
    pub fn form_that_builds<'a>(
        &self,
        program: &'a Program,
        fallbacks: &'a [Program],
    ) -> Result<&'a Program> {
        for form in [program].into_iter().chain(fallbacks) {
            if self.toolchains.build(form)?.is_ok() {
                return Ok(form);
            }
        }
        Ok(program)
    }
}

fn quoted(name: &str) -> String {
    format!("\"./{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}
