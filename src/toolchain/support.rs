//! Stand-ins for the headers and units that programs written on Windows expect, and the options of checking builds.

/// A checking build is linked with this file, if its language has it.
pub const CHECKS: &str = "checks.c";

/// The files that a language's `support` can name, each with its text.
pub const SUPPORT: [(&str, &str); 5] = [
    (CHECKS, include_str!("checks.c")),
    ("conio.h", include_str!("windows/conio.h")),
    ("windows.h", include_str!("windows/windows.h")),
    ("mingw.h", include_str!("windows/mingw.h")),
    ("crt.pas", include_str!("windows/crt.pas")),
];
