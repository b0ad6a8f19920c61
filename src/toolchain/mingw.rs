//! What MinGW reads in another way: `%I64d`, `__int64`, and the spelling of a header's name.

use std::ops::Range;

use bstr::ByteSlice;

use super::c_tokens::{Kind, Token, edited, near, tokens};

/// MinGW has these as macros.
const SIZED_TYPES: [(&str, &str); 4] =
    [("__int8", "char"), ("__int16", "short"), ("__int32", "int"), ("__int64", "long long")];
/// Functions that take a string as it is.
const NO_FORMAT: [&str; 9] =
    ["puts", "fputs", "fwrite", "write", "strlen", "strcmp", "strstr", "find", "compare"];

type Edit = (Range<usize>, Vec<u8>);

/// A bracket that is open, with the token before it and the commas in it so far.
struct Call<'a> {
    name: Token<'a>,
    argument: usize,
}

/// The flags that define the sized types which the files use, and do not declare for themselves.
pub fn type_flags(files: &[Vec<Token>]) -> Vec<String> {
    let needed = |name: &str| {
        files.iter().flatten().any(|token| token.is(name))
            && !files.iter().any(|file| declares_type(file, name))
    };
    SIZED_TYPES.iter().filter(|(name, _)| needed(name)).map(|(name, own)| format!("-D{name}={own}")).collect()
}

fn declares_type(tokens: &[Token], name: &str) -> bool {
    let (mut in_typedef, mut angles) = (false, 0);
    tokens.iter().enumerate().any(|(at, token)| {
        match token.text {
            b"typedef" => (in_typedef, angles) = (true, 0),
            b";" => in_typedef = false,
            b"<" | b"(" => angles += 1,
            b">" | b")" => angles -= 1,
            _ => {}
        }
        let ends_typedef = in_typedef && angles == 0 && near(tokens, at, 1).is_any(&[";", ","]);
        token.is(name) && (ends_typedef || near(tokens, at, -1).is("using"))
    })
}

/// The source with its formats and its headers' names as Linux wants them. `own_files` keep their spelling.
pub fn respelt(source: &[u8], own_files: &[String]) -> Vec<u8> {
    let tokens = tokens(source);
    let has_formats = tokens.iter().any(|token| format_position(token).is_some());
    let (mut edits, mut calls) = (Vec::new(), Vec::<Call>::new());
    for (at, token) in tokens.iter().enumerate() {
        match (token.kind, token.text) {
            (Kind::Header, _) => edits.extend(header_edit(token, own_files)),
            (Kind::Text, _) if has_formats && may_be_format(&tokens, at, calls.last()) => {
                // A format may be put together from parts, as in `"%" "I64d"` or `#define LL "I64d"`.
                let before = near(&tokens, at, -1);
                let continues = before.kind == Kind::Text && before.inside().contains(&b'%')
                    || token.in_directive && calls.is_empty() && token.inside().len() <= "I64d".len();
                edits.extend(format_edits(token, continues));
            }
            (_, b"(") => calls.push(Call { name: near(&tokens, at, -1), argument: 0 }),
            (_, b")") => drop(calls.pop()),
            (_, b",") if let Some(call) = calls.last_mut() => call.argument += 1,
            _ => {}
        }
    }
    edited(source, edits)
}

/// Windows ignores letter case and takes either slash. A library's folder, such as `Eigen`, may need its capitals.
fn header_edit(header: &Token, own_files: &[String]) -> Option<Edit> {
    let name = header.inside();
    let plain = name.to_ascii_lowercase().replace("\\\\", "/").replace("\\", "/");
    let is_standard = plain.starts_with(b"bits/") || header.text[0] == b'<' && !plain.contains(&b'/');
    (is_standard && plain != name && own_files.iter().all(|own| own.as_bytes() != name))
        .then(|| (header.start + 1..header.end() - 1, plain))
}

/// Which argument is the format, if the token names a function like `printf` or `scanf`.
fn format_position(function: &Token) -> Option<usize> {
    let name = function.text.strip_suffix(b"_s").unwrap_or(function.text);
    let prefix = name.strip_suffix(b"printf").or(name.strip_suffix(b"scanf"))?;
    match prefix.trim_start_with(|c| c == '_' || c == 'v').trim_end_with(|c| c == 'w') {
        b"f" | b"s" | b"d" | b"as" => Some(1),
        b"sn" => Some(2),
        _ => Some(0),
    }
}

/// A format may reach its function through a variable or a macro, so only a string in plain other use is ruled out.
fn may_be_format(tokens: &[Token], at: usize, call: Option<&Call>) -> bool {
    let [second, before, after, next] = [-2, -1, 1, 2].map(|distance| near(tokens, at, distance));
    let is_shown = before.is("<") && second.is("<");
    let is_compared =
        before.is("=") && second.is_any(&["=", "!"]) || after.is_any(&["=", "!"]) && next.is("=");
    let is_other_argument = call.is_some_and(|call| match format_position(&call.name) {
        // The `_s` functions may take a size first.
        Some(position) => call.argument > position + usize::from(call.name.is("sprintf_s")),
        None => call.name.is_any(&NO_FORMAT),
    });
    !(is_shown || is_compared || is_other_argument)
}

/// On Linux `%I64d` means something else, and silently reads 5000000000 as 705032704.
fn format_edits(literal: &Token, continues: bool) -> Vec<Edit> {
    let (mut edits, mut in_conversion) = (Vec::new(), continues);
    for (at, &c) in literal.text.iter().enumerate().skip(1) {
        let size = match &literal.text[at..] {
            [b'I', b'6', b'4', rest @ ..] => Some(("ll", rest)),
            [b'I', b'3', b'2', rest @ ..] => Some(("", rest)),
            _ => None,
        };
        if in_conversion && let Some((standard, [b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'"', ..])) = size
        {
            edits.push((literal.start + at..literal.start + at + 3, standard.into()));
        }
        in_conversion = match c {
            b'%' => !in_conversion || at == 1,
            _ => in_conversion && b"-+ #*.0123456789".contains(&c),
        };
    }
    edits
}
