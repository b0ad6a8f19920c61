//! Stand-ins for the headers and units that programs written on Windows expect.

/// The files that a language's `support` can name, each with its text.
pub const SUPPORT: [(&str, &str); 4] = [
    ("conio.h", include_str!("windows/conio.h")),
    ("windows.h", include_str!("windows/windows.h")),
    ("mingw.h", include_str!("windows/mingw.h")),
    ("crt.pas", include_str!("windows/crt.pas")),
];
