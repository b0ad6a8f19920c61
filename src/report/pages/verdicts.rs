//! How pages show a verdict: a colour, a sign that needs no colour, and what it means.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::base::lang::Lang;
use crate::base::verdict::Verdict::{self, *};

pub struct Look {
    pub verdict: Verdict,
    /// One character, for a square of the heat map.
    pub sign: char,
    /// A class of `marks.css`.
    pub tone: &'static str,
    pub words: String,
    pub meaning: Cow<'static, str>,
}

impl Look {
    /// Each is worded once, since a large class's reports ask millions of times.
    pub fn of(lang: Lang, verdict: Verdict) -> &'static Self {
        static LOOKS: [[OnceLock<Look>; Verdict::ALL.len()]; Lang::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        LOOKS[lang as usize][verdict as usize].get_or_init(|| Self::new(lang, verdict))
    }

    fn new(lang: Lang, verdict: Verdict) -> Self {
        let (sign, tone) = match verdict {
            Ac => ('·', "good"),
            Partial => ('½', "part"),
            Wa => ('W', "bad"),
            Tle => ('T', "over"),
            Mle => ('M', "over"),
            Ole => ('O', "over"),
            Re => ('R', "crash"),
            NoOutput => ('N', "crash"),
            Ce => ('C', "crash"),
            Skipped => ('S', "none"),
            Missing => ('–', "none"),
            Error => ('?', "fault"),
        };
        Self { verdict, sign, tone, words: verdict.in_words().in_lang(lang), meaning: meaning(lang, verdict) }
    }
}

fn meaning(lang: Lang, verdict: Verdict) -> Cow<'static, str> {
    match verdict {
        Ac => lang.word("meaning-ac"),
        Partial => lang.word("meaning-partial"),
        Wa => lang.word("meaning-wa"),
        Tle => lang.word("meaning-tle"),
        Mle => lang.word("meaning-mle"),
        Ole => lang.word("meaning-ole"),
        Re => lang.word("meaning-re"),
        NoOutput => lang.word("meaning-no-output"),
        Skipped => lang.word("meaning-skipped"),
        Ce => lang.word("meaning-ce"),
        Missing => lang.word("meaning-missing"),
        Error => lang.word("meaning-error"),
    }
}
