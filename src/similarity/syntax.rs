//! What the lexer must know of each language.

use std::path::Path;

/// The lexical rules of one language. Lists of words are separated by spaces.
pub struct Syntax {
    /// Only sources of one family are compared.
    pub family: &'static str,
    pub line_comments: &'static [&'static str],
    pub block_comments: &'static [(&'static str, &'static str)],
    /// Quotes whose strings may run over several lines.
    pub long_quotes: &'static [&'static str],
    /// Pascal ignores letter case, and has no backslash escapes.
    pub is_pascal: bool,
    /// Words that stand for themselves. Any other word is a name, which a copier may change.
    pub keywords: &'static str,
    /// The names of types. One is easily swapped for another, so all are the same token.
    pub types: &'static str,
    /// Words that can be added or removed without changing the program much.
    pub noise: &'static str,
    /// Words that start an import, which lasts to the end of its line or statement.
    pub imports: &'static str,
}

const C: Syntax = Syntax {
    family: "c",
    line_comments: &["//"],
    block_comments: &[("/*", "*/")],
    long_quotes: &[],
    is_pascal: false,
    keywords: "break case cin class continue cout default define do else false for goto if new printf return \
        scanf sizeof struct switch template true typedef vector void while",
    types: "auto bool char double float int int32_t int64_t ll long short signed size_t uint64_t unsigned",
    noise: "const constexpr inline register static std",
    imports: "include pragma using",
};

const PASCAL: Syntax = Syntax {
    family: "pascal",
    block_comments: &[("{", "}"), ("(*", "*)")],
    is_pascal: true,
    keywords: "and array case const dec div do downto else exit false for function if in inc mod not of or \
        procedure read readln record repeat then to true type until var while write writeln",
    types: "ansistring boolean byte cardinal char double extended int64 integer longint qword real string word",
    noise: "begin end",
    imports: "program uses",
    ..C
};

const PYTHON: Syntax = Syntax {
    family: "python",
    line_comments: &["#"],
    block_comments: &[],
    long_quotes: &["\"\"\"", "'''"],
    keywords: "False None True and break class continue def elif else for if in input int is lambda len map \
        not or print range return try while with yield",
    types: "",
    noise: "pass",
    imports: "from import",
    ..C
};

const JAVA: Syntax = Syntax {
    family: "java",
    long_quotes: &["\"\"\""],
    keywords: "break case catch class continue do else false for if new null return switch this throws true \
        try void while",
    types: "Integer Long boolean byte char double float int long short var",
    noise: "final private protected public static",
    imports: "import package",
    ..C
};

const RUST: Syntax = Syntax {
    family: "rust",
    long_quotes: &["\""],
    keywords: "as break continue else enum false fn for if impl in let loop match return self struct true while",
    types: "bool char f32 f64 i128 i16 i32 i64 i8 isize u128 u16 u32 u64 u8 usize",
    noise: "mut pub",
    imports: "use",
    ..C
};

const GO: Syntax = Syntax {
    family: "go",
    long_quotes: &["`"],
    keywords: "append break case continue defer else false for func if len make map nil range return struct \
        switch true type var",
    types: "bool byte float64 int int32 int64 rune uint uint32 uint64",
    noise: "",
    imports: "import package",
    ..C
};

const JAVASCRIPT: Syntax = Syntax {
    family: "javascript",
    long_quotes: &["`"],
    keywords: "break case class continue do else false for function if in new null of return switch this true \
        while",
    types: "const let var",
    noise: "",
    imports: "import",
    ..C
};

/// The comments and keywords that most languages have.
const OTHER: Syntax = Syntax {
    family: "other",
    line_comments: &["//", "#"],
    keywords: "and break case class continue def do else false for fun function if in not or return then true \
        while",
    noise: "begin end",
    imports: "import require using",
    ..C
};

impl Syntax {
    pub fn of(path: &Path) -> &'static Self {
        match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            "c" | "cpp" | "cc" | "cxx" | "c++" | "h" | "hpp" => &C,
            "pas" | "pp" | "dpr" | "lpr" => &PASCAL,
            "py" | "pypy" => &PYTHON,
            "java" => &JAVA,
            "rs" => &RUST,
            "go" => &GO,
            "js" | "mjs" | "ts" => &JAVASCRIPT,
            _ => &OTHER,
        }
    }
}
