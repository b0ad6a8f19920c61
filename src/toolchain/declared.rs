//! The names that a C or C++ source declares for itself, as far as its tokens show.

use super::c_tokens::{Kind, Token, near};

/// Words that are never a declared name, though they may stand where one does.
const TYPE_WORDS: [&str; 12] = [
    "char", "short", "int", "long", "float", "double", "signed", "unsigned", "void", "const", "struct",
    "enum",
];
/// Words after which a name is used, and not declared.
const BEFORE_USE: [&str; 10] =
    ["return", "else", "case", "do", "throw", "sizeof", "and", "or", "not", "operator"];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    GlobalVariable,
    /// A function, a type or a constant of an `enum`.
    OtherGlobal,
    /// Inside a function, a class or a list of parameters.
    Local,
}

/// What an open bracket holds.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Global,
    Enum,
    Block,
    Brackets,
}

pub fn declared<'a>(tokens: &[Token<'a>]) -> Vec<(&'a [u8], Role)> {
    let code: Vec<_> = tokens.iter().filter(|token| !token.in_directive).copied().collect();
    let (mut names, mut scopes) = (Vec::new(), Vec::new());
    // These describe the global declaration that is being read.
    let (mut in_value, mut is_extern, mut is_type, mut is_enum) = (false, false, false, false);
    let mut angles = 0usize;
    for (at, token) in code.iter().enumerate() {
        let (before, after) = (near(&code, at, -1), near(&code, at, 1));
        let scope = scopes.last().copied().unwrap_or(Scope::Global);
        match (token.text, scope) {
            (b"{", Scope::Global) if before.is("namespace") => scopes.push(Scope::Global),
            (b"{", Scope::Global) if is_enum => scopes.push(Scope::Enum),
            (b"{", _) => scopes.push(Scope::Block),
            (b"(", Scope::Global) if after.is("*") && !in_value => scopes.push(Scope::Global),
            (b"(" | b"[", _) => scopes.push(Scope::Brackets),
            (b"}" | b")" | b"]", _) => {
                scopes.pop();
                is_enum &= !token.is("}");
            }
            (b";", Scope::Global) => {
                (in_value, is_extern, is_type, is_enum, angles) = (false, false, false, false, 0)
            }
            (b"=", Scope::Global) => in_value = angles == 0 && !is_operator(&code, at),
            (b",", Scope::Global) => in_value = false,
            (b"<", Scope::Global) if !in_value && !is_operator(&code, at) => angles += 1,
            (b">", Scope::Global) => angles = angles.saturating_sub(1),
            (b"extern", Scope::Global) => is_extern = true,
            (b"typedef" | b"using", Scope::Global) => is_type = true,
            (b"enum", Scope::Global) => is_enum = true,
            _ if token.kind != Kind::Word || token.is_any(&TYPE_WORDS) => {}
            (name, Scope::Enum) if before.is_any(&["{", ","]) => names.push((name, Role::OtherGlobal)),
            (name, _) if after.is_any(&[";", ",", "=", "[", "(", ")", "{", ":"]) => {
                let follows_type = before.kind == Kind::Word && !before.is_any(&BEFORE_USE);
                if scope != Scope::Global {
                    if follows_type
                        || scope == Scope::Block && before.is(",") && after.is_any(&["=", "[", ";"])
                    {
                        names.push((name, Role::Local));
                    }
                } else if (follows_type || before.is_any(&[",", "*", "&", ">", "}"]))
                    && !(in_value || is_extern || angles > 0)
                {
                    let is_other = is_type
                        || before.is_any(&["struct", "class", "union", "enum", "namespace"])
                        || after.is("(") && !near(&code, at, 2).text[0].is_ascii_digit();
                    names.push((name, if is_other { Role::OtherGlobal } else { Role::GlobalVariable }));
                }
            }
            _ => {}
        }
    }
    names
}

/// Whether a sign is part of a name such as `operator<<=`.
fn is_operator(code: &[Token], at: usize) -> bool {
    (1..=3).any(|distance| near(code, at, -distance).is("operator"))
}
