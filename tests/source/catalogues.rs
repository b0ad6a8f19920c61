//! Each catalogue has every message that the source uses, and no other.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use crate::files_in;

type Names = BTreeSet<String>;

/// The variables of each message in a language's catalogue.
fn catalogue(lang: &str) -> BTreeMap<String, Names> {
    let mut messages = BTreeMap::new();
    for (path, text) in files_in(&format!("src/base/catalogue/{lang}"), "ftl") {
        let resource =
            fluent_syntax::parser::parse(&*text).unwrap_or_else(|(_, errors)| panic!("{path:?}: {errors:?}"));
        for entry in resource.body {
            if let Entry::Message(message) = entry {
                let (id, mut names) = (message.id.name, Names::new());
                add_variables(&message.value.unwrap(), &mut names);
                assert!(messages.insert(id.to_owned(), names).is_none(), "{lang} has `{id}` twice");
            }
        }
    }
    messages
}

fn add_variables(pattern: &Pattern<&str>, names: &mut Names) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                variants.iter().for_each(|variant| add_variables(&variant.value, names));
                selector
            }
        };
        if let InlineExpression::VariableReference { id } = inline {
            names.insert(id.name.into());
        }
    }
}

/// The names of a macro's arguments, from the text after its id.
fn argument_names(text: &str) -> Names {
    let (mut names, mut depth, mut in_string, mut is_escaped) = (Names::new(), 0, false, false);
    for (at, letter) in text.char_indices() {
        match letter {
            '"' if !is_escaped => in_string = !in_string,
            _ if in_string => {}
            '(' | '[' | '{' => depth += 1,
            ')' if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                names.insert(
                    text[at + 1..]
                        .trim_start()
                        .chars()
                        .take_while(|c| c.is_alphanumeric() || *c == '_')
                        .collect(),
                );
            }
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    names.remove("");
    names
}

/// The id and the arguments of each message that the source or a template builds.
fn uses() -> Vec<(String, Names)> {
    let mut uses = Vec::new();
    for (_, text) in files_in("src", "rs").into_iter().chain(files_in("src", "html")) {
        let code =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        for start in ["msg!(", "fault!(", "lang.word("] {
            for (at, _) in code.match_indices(start).filter(|(at, _)| !code[..*at].ends_with('_')) {
                if let Some(call) = code[at + start.len()..].trim_start().strip_prefix('"') {
                    let (id, rest) = call.split_once('"').unwrap();
                    uses.push((id.to_owned(), argument_names(rest)));
                }
            }
        }
    }
    uses
}

#[test]
fn every_message_is_in_every_catalogue() {
    let (english, vietnamese, mut mistakes) = (catalogue("en"), catalogue("vi"), Vec::new());
    for (id, given) in uses() {
        // A translation may leave out an argument, such as a library's own English words.
        match (english.get(&id), vietnamese.get(&id)) {
            (Some(en), Some(vi)) if en.is_subset(&given) && vi.is_subset(&given) && (en | vi) == given => {}
            (en, vi) => mistakes.push(format!("`{id}` gets {given:?}, but en has {en:?} and vi has {vi:?}")),
        }
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

#[test]
fn no_catalogue_has_a_message_that_is_never_used() {
    let used: Names = uses().into_iter().map(|(id, _)| id).collect();
    for lang in ["en", "vi"] {
        let unused: Vec<_> = catalogue(lang).into_keys().filter(|id| !used.contains(id)).collect();
        assert!(unused.is_empty(), "{lang} has {unused:?}");
    }
}
