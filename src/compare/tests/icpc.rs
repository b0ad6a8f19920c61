//! The table of cases for ICPC's default checker, from BAPCtools.

use serde::Deserialize;

use super::{Rule, mismatch};

#[derive(Debug, Deserialize)]
struct Case {
    flags: String,
    answer: String,
    output: String,
    accepted: bool,
}

fn rule_from(flags: &str) -> Rule {
    let mut rule = Rule { ignore_case: true, ..Rule::default() };
    let mut words = flags.split_whitespace();
    while let Some(flag) = words.next() {
        let mut value = || Some(words.next().unwrap().parse().unwrap());
        match flag {
            "case_sensitive" => rule.ignore_case = false,
            "space_change_sensitive" => rule.exact_spacing = true,
            "float_absolute_tolerance" => rule.absolute = value(),
            "float_relative_tolerance" => rule.relative = value(),
            "float_tolerance" => {
                rule.absolute = value();
                rule.relative = rule.absolute;
            }
            _ => panic!("unknown flag {flag}"),
        }
    }
    rule
}

#[test]
#[ignore = "needs ../shared/data"]
fn tokens_agrees_with_the_icpc_default_checker() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/compare-cases.jsonl");
    let table = std::fs::read_to_string(path).unwrap();
    for line in table.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let found = mismatch(&rule_from(&case.flags), &case.output, &case.answer);
        assert_eq!(found.is_none(), case.accepted, "{case:?} gave {found:?}");
    }
    println!("{} cases agree", table.lines().count());
}
