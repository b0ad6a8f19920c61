//! Verdicts and their sentences.

use super::{LAYOUTS, mismatch, rule};
use crate::base::lang::Lang;
use crate::base::message::ToMessage;
use crate::compare::Layout::*;
use crate::compare::{Difference, Mismatch, Place, Rule, builtin_checker, printable};

fn says(rule: Rule, output: &str, answer: &str) -> String {
    mismatch(&rule, output, answer).map_or("accepted".to_owned(), |found| found.to_string())
}

fn within(tolerance: f64, output: &str, answer: &str) -> bool {
    mismatch(&Rule { absolute: Some(tolerance), ..Rule::default() }, output, answer).is_none()
}

#[test]
fn windows_habits_matter_only_to_exact() {
    let clean = "1 2\n3\n";
    for layout in LAYOUTS {
        for text in ["1 2\r\n3\r\n", "1 2 \n3\t\n\n", "1 2\n3", "\u{feff}1 2\n3\n"] {
            assert_eq!(mismatch(&rule(layout), text, clean).is_some(), layout == Exact);
            assert_eq!(mismatch(&rule(layout), clean, text).is_some(), layout == Exact);
        }
    }
}

#[test]
fn a_rejection_names_the_place_and_both_sides() {
    for (layout, output, answer, sentence) in [
        (Tokens, "1\r\n2  34", "1 2 35", r#"line 2, word 2: expected "35", found "34""#),
        (Tokens, "1\n\n2", "12", r#"line 1: expected "12", found "1""#),
        (Tokens, "1\n2\n", "1", r#"line 2: expected the end of the output, found "2""#),
        (Tokens, "1\n2\n\n", "1 2 3", r#"the output ends too soon, at line 2: expected "3""#),
        (Tokens, " \n", "1", r#"the output is empty: expected "1""#),
        (Lines, "1 2", "1\n2", r#"line 1, word 2: expected the end of the line, found "2""#),
        (Lines, "1\n\n2", "1\n2", r#"line 2: expected "2", found the end of the line"#),
        (Lines, "1\n", "1\n2", r#"the output ends too soon, at line 1: expected "2""#),
        (Tokens, "1 2", "3 2", r#"line 1: expected "3", found "1""#),
        (Exact, "a\nb", "c\nb", r#"line 1: expected "c\n", found "a\n""#),
        (Lines, "1", "1\n\n2", r#"the output ends too soon, at line 1: expected "2""#),
        (Exact, "a\r\n", "a\n", r#"line 1: expected "a\n", found "a\r\n""#),
        (Exact, "a\nb", "a\nb\n", r#"line 2: expected "b\n", found "b""#),
    ] {
        assert_eq!(says(rule(layout), output, answer), sentence);
    }
}

#[test]
fn an_unordered_rejection_tells_missing_from_extra_from_repeated() {
    for (output, sentence) in [
        ("c\n\n a  b\nd", "accepted"),
        ("c\na b", r#""d" from line 3 of the answer is missing"#),
        ("c\nb a\nd\na b", r#""b a" on line 2 is extra (not in the answer)"#),
        ("c\nd\nc\na b", r#""c" on line 3 is repeated"#),
        ("c\nd\nd", r#""d" on line 3 is repeated, and "a b" from line 1 of the answer is missing"#),
        ("", r#"the output is empty: "a b" from line 1 of the answer is missing (3 missing in all)"#),
    ] {
        assert_eq!(says(rule(UnorderedLines), output, "a b\nc\nd\n"), sentence);
    }
}

#[test]
fn one_stray_is_found_among_many_lines() {
    let answer: String = (0..30_000).map(|number| format!("{number}\n")).collect();
    let output: String = (0..30_000).rev().map(|number| format!("{}\r\n", number.max(1))).collect();
    for layout in [UnorderedLines, UnorderedTokens] {
        let sentence = r#""1" on line 30000 is repeated, and "0" from line 1 of the answer is missing"#;
        assert_eq!(says(rule(layout), &output, &answer), sentence);
    }
}

#[test]
fn exact_spacing_forgives_only_the_kind_of_line_end() {
    let rule = Rule { exact_spacing: true, ..Rule::default() };
    assert_eq!(says(rule, "\u{feff}1 2\r\n", "1 2\n"), "accepted");
    assert_eq!(says(rule, "1\t2\n", "1 2\n"), r#"line 1: expected "1 2\n", found "1\t2\n""#);
    assert_eq!(says(rule, "1 2\n", "1 3\n"), r#"line 1, word 2: expected "3", found "2""#);
    assert_eq!(says(rule, "1", "1\n"), r#"line 1: expected "1\n", found "1""#);
}

#[test]
fn a_number_exactly_on_the_tolerance_is_accepted() {
    assert!(within(0.1, "0.4", "0.3") && within(0.1, "0.2", "0.3"));
    assert!(!within(0.1, "0.400000000000000001", "0.3"));
    let relative = Rule { relative: Some(0.1), ..Rule::default() };
    assert_eq!(says(relative, "-0.33", "-0.3"), "accepted");
    assert_ne!(says(relative, "-0.3301", "-0.3"), "accepted");
}

#[test]
fn numbers_beyond_the_reach_of_a_float_stay_apart() {
    assert!(!within(1e-6, "9007199254740993", "9007199254740992"));
    assert!(!within(1e-6, "2e400", "1e400") && within(1e-6, "10e399", "1e400"));
    assert!(!within(0.0, "1e-4000", "0") && within(1e-6, "1e-4000", "0"));
    assert!(!within(1.0, "1e99999999999999999999999", "1") && within(1.0, "1e-99999999999999999999999", "1"));
}

#[test]
fn nineteen_digits_count_and_later_ones_keep_the_size() {
    assert!(!within(0.0, "1000000000000000001", "1000000000000000000"));
    assert!(within(0.0, "10000000000000000001", "10000000000000000000"));
    assert!(within(0.0, "99999999999999999990000", "9.999999999999999999e22"));
    assert!(!within(1.0, "123456789012345678900", "1234567890123456789"));
}

#[test]
fn numbers_are_as_far_apart_as_their_signs_and_sizes_say() {
    assert!(within(7.0, "-3", "4") && !within(1.9, "-1", "1"));
    // The small number has digits below those that are kept of the distance.
    let distance = |limit| within(limit, "1e20", "1000000000000000000.0e1");
    assert!(distance(9e19) && !distance(8.9e19));
    let distance = |limit| within(limit, "1e19", "99999999999999999.99");
    assert!(distance(9.91e18) && !distance(9.89e18));
}

#[test]
fn just_six_bytes_are_blank_and_just_the_letters_have_a_case() {
    let blind = Rule { ignore_case: true, ..Rule::default() };
    for byte in 0..=u8::MAX {
        let is_blank = b" \t\n\x0b\x0c\r".contains(&byte);
        assert_eq!(mismatch(&blind, [b'1', byte], "1").is_none(), is_blank, "{byte}");
        assert_eq!(
            mismatch(&blind, [byte], "1").is_some_and(|found| found.output_is_empty),
            is_blank,
            "{byte}"
        );
        assert_eq!(mismatch(&blind, [byte], [byte ^ 0x20]).is_none(), byte.is_ascii_alphabetic(), "{byte}");
    }
}

#[test]
fn a_place_is_the_very_byte_and_counts_words_only_where_words_differ() {
    for (layout, output, answer, offset, word) in [
        (Tokens, "a 123", "a 124", 4, Some(2)),
        (Lines, "a b\nc", "a b c", 3, None),
        (Exact, "a b\r\n", "a b\r\r", 4, None),
    ] {
        let difference = mismatch(&rule(layout), output, answer).unwrap().difference;
        let Difference::Ordered { found, .. } = difference else { panic!("{difference:?}") };
        assert_eq!(found.place, Place { offset, line: 1, word });
    }
}

#[test]
fn a_name_picks_its_rule_and_floats_alone_has_a_tolerance_of_its_own() {
    let (plain, loose) = (Rule::default(), Rule { relative: Some(0.0), ..Rule::default() });
    assert_eq!(builtin_checker("Unordered-Lines", plain), Ok(rule(UnorderedLines)));
    assert_eq!(
        builtin_checker("floats", plain),
        Ok(Rule { absolute: Some(1e-6), relative: Some(1e-6), ..plain })
    );
    assert_eq!(builtin_checker("floats", loose), Ok(loose));
    assert!(builtin_checker("token", plain).unwrap_err().to_string().ends_with("did you mean `tokens`?"));
    assert!(
        builtin_checker("whatever", plain).unwrap_err().to_string().contains("use one of: tokens, floats")
    );
}

#[test]
fn an_excerpt_starts_with_its_word_unless_the_difference_would_be_near_its_end() {
    let found = |shared: usize| {
        let word = |middle| format!("{}{middle}{}", "a".repeat(shared), "b".repeat(99));
        says(rule(Tokens), &word("X"), &word("Y")).split("found ").nth(1).unwrap().to_owned()
    };
    assert_eq!(found(35), format!("\"{}Xbbbb…\"", "a".repeat(35)));
    assert_eq!(found(36), format!("\"…{}X{}…\"", "a".repeat(20), "b".repeat(19)));
    for layout in [Tokens, Exact] {
        let sentence = says(rule(layout), &"😀".repeat(99), "x");
        assert!(sentence.ends_with(&format!("found \"{}…\"", "😀".repeat(40))), "{sentence}");
    }
}

#[test]
fn only_decimals_are_numbers() {
    for word in ["nan", "inf", "0x0", "0e", ".", "-", "+-0", "0,0"] {
        assert!(!within(1e9, word, "0"), "{word}");
    }
    assert!(within(0.0, "-0.0", "0"));
}

#[test]
fn a_word_too_long_for_a_number_is_text() {
    let padded = |len: usize, last: &str| format!("{}{last}", "0".repeat(len - 1));
    assert!(within(1.0, &padded(4096, "1"), &padded(4096, "2")));
    assert!(!within(1.0, &padded(4097, "1"), &padded(4097, "2")));
    assert!(!within(1.0, &padded(200_000, "1"), &padded(200_000, "2")));
    assert!(within(1.0, &padded(200_000, "1 1"), &padded(200_000, "1 2")));
}

#[test]
fn long_words_show_where_they_differ() {
    let word = |middle| format!("{0}{middle}{0}", "ế".repeat(50_000));
    for layout in LAYOUTS {
        let sentence = says(rule(layout), &word("X"), &word("Y"));
        assert!(sentence.contains("ếXế") && sentence.contains("ếYế"), "{sentence}");
        assert!(sentence.chars().count() < 200 && !sentence.contains('\\'), "{sentence}");
    }
}

#[test]
fn printable_keeps_text_and_escapes_the_rest() {
    assert_eq!(printable("Tiếng Việt\t<b>\n".as_bytes()), "Tiếng Việt\t<b>\n");
    assert_eq!(printable(b"\x1b[2J\0\r\x7f\xff\xe1\xba"), r"\x1b[2J\x00\r\x7f\xff\xe1\xba");
    assert_eq!(printable("\u{202e}\u{9b}\u{feff}".as_bytes()), r"\u{202e}\u{9b}\u{feff}");
}

#[test]
fn meaningless_rules_are_refused() {
    for refused in [
        Rule { absolute: Some(-1.0), ..rule(Tokens) },
        Rule { relative: Some(f64::NAN), ..rule(Lines) },
        Rule { absolute: Some(0.1), ..rule(UnorderedLines) },
        Rule { ignore_case: true, ..rule(Exact) },
        Rule { exact_spacing: true, ..rule(Lines) },
    ] {
        assert!(refused.validate().is_err(), "{refused:?}");
    }
    assert!(LAYOUTS.iter().all(|&layout| rule(layout).validate().is_ok()));
}

#[test]
fn a_mismatch_survives_being_stored() {
    for layout in LAYOUTS {
        let found = mismatch(&rule(layout), b"\xff 1", "2").unwrap();
        let stored = serde_json::to_string(&found).unwrap();
        assert_eq!(serde_json::from_str::<Mismatch>(&stored).unwrap(), found);
    }
}

#[test]
fn a_mismatch_is_worded_in_vietnamese_too() {
    for (layout, output, answer, wording) in [
        (Tokens, "0", "3", r#"dòng 1: cần "3" nhưng gặp "0""#),
        (Tokens, "1 0", "1 3", r#"dòng 1, từ thứ 2: cần "3" nhưng gặp "0""#),
        (Tokens, "1\n2", "1", r#"dòng 2: cần kết thúc tại đây nhưng gặp "2""#),
        (Tokens, "1", "1 3", r#"kết quả dừng quá sớm ở dòng 1: còn thiếu "3""#),
        (Tokens, "", "3", r#"kết quả rỗng: còn thiếu "3""#),
        (
            UnorderedLines,
            "c",
            "a\nb",
            r#"thừa "c" ở dòng 1 (không có trong đáp án), và thiếu "a" ở dòng 1 của đáp án (tổng cộng thiếu 2)"#,
        ),
    ] {
        assert_eq!(mismatch(&rule(layout), output, answer).to_message().in_lang(Lang::Vi), wording);
    }
}
