//! The names that Java wants from outside: the file is called after its public class, and `java` is told the main one.

use bstr::ByteSlice;

pub struct Names {
    pub file_stem: Option<String>,
    /// With its package, if any class has a `main`.
    pub main_class: Option<String>,
}

/// `own_stem` is what the file is called so far.
pub fn names(source: &[u8], own_stem: &str) -> Names {
    let (mut package, mut file_stem, mut main_class) = (String::new(), None, None);
    let (mut depth, mut public, mut outer) = (0usize, false, "");
    let tokens = tokens(source);
    for (at, &token) in tokens.iter().enumerate() {
        let next = |distance: usize| tokens.get(at + distance).copied().unwrap_or_default();
        match (depth, token) {
            (_, "{" | "(") => depth += 1,
            (_, "}" | ")") => depth = depth.saturating_sub(1),
            (0, "package") => {
                package =
                    tokens[at + 1..].iter().take_while(|&&part| part != ";").copied().chain(["."]).collect()
            }
            (0, "public") => public = true,
            (0, "class" | "interface" | "enum" | "record") => {
                outer = next(1);
                file_stem = file_stem.or(std::mem::take(&mut public).then_some(outer));
            }
            // Since Java 25 a file may be the body of a class, which takes the file's name.
            (0, "void") if (next(1), next(2)) == ("main", "(") => {
                return Names { file_stem: None, main_class: Some(identifiers_only(own_stem)) };
            }
            (1, "void")
                if (next(1), next(2)) == ("main", "(")
                    && (main_class.is_none() || file_stem == Some(outer)) =>
            {
                main_class = Some(outer)
            }
            _ => {}
        }
    }

    let is_name = |name: &&str| name.len() < 200 && name.starts_with(is_letter);
    Names {
        file_stem: file_stem.filter(is_name).map(Into::into),
        main_class: main_class.map(|class| identifiers_only(&(package + class))),
    }
}

/// A name must not pass for an option of `java`.
fn identifiers_only(name: &str) -> String {
    name.chars().filter(|&c| is_letter(c) || c == '.').take(500).collect()
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and single signs, without comments and literals.
fn tokens(source: &[u8]) -> Vec<&str> {
    let (mut rest, mut tokens) = (source.to_str().unwrap_or_default().trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let delimiters = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((open, close)) = delimiters.into_iter().find(|(open, _)| rest.starts_with(open)) {
            let (bytes, mut at) = (rest.as_bytes(), open.len());
            while at < bytes.len() && !bytes[at..].starts_with(close.as_bytes()) {
                at += if bytes[at] == b'\\' && first != '/' { 2 } else { 1 };
            }
            rest = rest.get(at + close.len()..).unwrap_or_default();
        } else {
            let (token, after) =
                rest.split_at(rest.find(|c| !is_letter(c)).unwrap_or(rest.len()).max(first.len_utf8()));
            tokens.push(token);
            rest = after;
        }
        rest = rest.trim_start();
    }
    tokens
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_real_top_level_declarations_count() {
        let names = super::names(
            br#"package lop.a; // public class Comment {
                class Helper { String s = "public class Text { \" {"; char c = '{'; public static class Inner {} }
                @Note(type = Helper.class) public final class Bai1 { }
                class Runner { public static void main(String[] a) {} }"#,
            "main",
        );
        assert_eq!(
            (names.file_stem.as_deref(), names.main_class.as_deref()),
            (Some("Bai1"), Some("lop.a.Runner"))
        );
    }

    #[test]
    fn a_file_without_a_class_is_run_by_its_own_name() {
        let names = super::names(b"public record Pair(int a) {} void main() {}", "main");
        assert_eq!((names.file_stem, names.main_class.as_deref()), (None, Some("main")));
    }
}
