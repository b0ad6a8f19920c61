//! What a diff shows.

use super::{mismatch, rule};
use crate::compare::Layout::*;
use crate::compare::{Rule, Side, Text, diff};

fn shown(rule: Rule, output: &str, answer: &str) -> Vec<String> {
    let found = mismatch(&rule, output, answer).unwrap();
    let lines = diff(&rule, Text::Bytes(output.as_bytes()), Text::Bytes(answer.as_bytes()), &found).unwrap();
    let sign = |side| match side {
        Side::Both => '=',
        Side::Answer => '-',
        Side::Output => '+',
    };
    lines.iter().map(|line| format!("{}{} {}", sign(line.side), line.number, line.text)).collect()
}

#[test]
fn a_dropped_line_is_shown_with_its_neighbours() {
    let answer: String = (1..50_000).map(|number| format!("{number}\n")).collect();
    let output = answer.replace("\n20000\n", "\n").replace('\n', "\r\n");
    let lines = ["=19998 19998", "=19999 19999", "-20000 20000", "=20000 20001", "=20001 20002"];
    assert_eq!(shown(rule(Tokens), &output, &answer), lines);
}

#[test]
fn what_the_rule_forgives_is_not_a_change() {
    let rule = Rule { absolute: Some(0.1), ..rule(Lines) };
    assert_eq!(shown(rule, "5\n1.01  2", "7\n1 2\n"), ["-1 7", "+1 5", "=2 1.01  2"]);
}

#[test]
fn an_output_that_stops_early_or_late_shows_the_rest() {
    assert_eq!(shown(rule(Tokens), "", "a\nb\n"), ["-1 a", "-2 b"]);
    assert_eq!(shown(rule(Tokens), " \n", "a\n"), ["-1 a"]);
    assert_eq!(shown(rule(Tokens), "a\n", "a\nb\n"), ["=1 a", "-2 b"]);
    assert_eq!(shown(rule(Tokens), "a\n", "a b\n"), ["-1 a b", "+1 a"]);
    assert_eq!(shown(rule(Lines), "a\nb\n", "a\n"), ["=1 a", "+2 b"]);
}

#[test]
fn exact_shows_line_ends() {
    assert_eq!(shown(rule(Exact), "a\r\nb", "a\nb\n"), ["-1 a", "-2 b", r"+1 a\r", "+2 b (no line end)"]);
}

#[test]
fn a_long_line_is_cut_round_the_difference() {
    let line = |middle| format!("{0}{middle} {0}", "1 ".repeat(100_000));
    let lines = shown(rule(Tokens), &line("X"), &line("Y"));
    assert_eq!(lines.len(), 2);
    assert!(lines[0].starts_with("-1 …") && lines[0].contains(" Y ") && lines[0].ends_with('…'));
    assert_eq!(lines[0][1..].replace('Y', "X"), lines[1][1..]);
    let second = |middle| format!("{0}\n{0}{middle} {0}", "1 ".repeat(200));
    assert!(shown(rule(Tokens), &second("X"), &second("Y"))[1].contains(" Y "));
}

#[test]
fn an_unordered_diff_lists_the_strays() {
    assert_eq!(shown(rule(UnorderedLines), "c\nx\nc\n", "a\nb\nc\n"), ["-1 a", "-2 b", "+2 x", "+3 c"]);
    assert_eq!(shown(rule(UnorderedTokens), "1 2 3 4 5 6", "a b c d e f").len(), 10);
}

#[test]
fn the_lines_of_the_mismatch_differ_even_if_they_look_alike() {
    assert_eq!(shown(rule(Tokens), "a\na b\n", "a b\n"), ["=1 a", "-1 a b", "+2 a b"]);
}

#[test]
fn a_diff_ends_with_a_change_that_is_too_long_to_show() {
    let lines = ["-1 a", "+1 1", "+2 2", "+3 3", "+4 4"];
    assert_eq!(shown(rule(Lines), "1\n2\n3\n4\n5\nz\n", "a\nz\n"), lines);
}

#[test]
fn lines_of_some_kilobytes_still_serve_as_context() {
    let text = |middle| format!("{0}\n{middle}\n{0}\n", "a".repeat(9000));
    let starts: Vec<_> =
        shown(rule(Lines), &text("X"), &text("Y")).iter().map(|line| line[..4].to_owned()).collect();
    assert_eq!(starts, ["=1 a", "-2 Y", "+2 X", "=3 a"]);
}

#[test]
fn a_line_that_is_read_only_in_part_is_never_shown_as_matching() {
    let text = |middle, end| format!("{0}\n{middle}\n{0}{end}\n", "a".repeat(50_000));
    let lines = shown(rule(Lines), &text("X", "1"), &text("Y", "2"));
    assert!(lines[0] == "-2 Y" && lines.iter().all(|line| !line.starts_with('=')), "{lines:?}");
}
