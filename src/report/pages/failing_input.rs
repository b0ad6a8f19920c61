//! An input on which a submission fails, with what was wanted and what came out.

use super::file::{Figure, FileText};
use super::verdicts::Look;
use crate::base::excerpt::Excerpt;
use crate::base::lang::Lang;
use crate::base::message::msg;
use crate::base::verdict::Verdict;
use crate::course::ledger::ProblemVersion;
use crate::grading::worded_reason;
use crate::grading::{Counterexample, Evaluation};

/// How much is shown of a counterexample's files.
const MOST_BYTES: u64 = 2 << 10;
/// A counterexample keeps only so much of an output, so the size of a longer one is not known.
const KEPT_BYTES: usize = 1 << 20;

pub struct FailingInput {
    pub heading: String,
    pub is_secret: bool,
    pub look: &'static Look,
    pub message: String,
    /// The input, and the two outputs or the transcript.
    pub figures: Vec<Figure>,
}

impl FailingInput {
    /// The first failed sample, and the counterexample unless it is that sample. `is_sample` is asked by index.
    pub fn all(
        shown: &Evaluation,
        problem: &ProblemVersion,
        is_sample: impl Fn(usize) -> bool,
        lang: Lang,
    ) -> Vec<Self> {
        let has_failed = |verdict| !matches!(verdict, Verdict::Ac | Verdict::Skipped | Verdict::Error);
        let failed = shown
            .tests
            .iter()
            .enumerate()
            .find(|(index, test)| has_failed(test.verdict) && is_sample(*index));
        let (mut all, mut counterexample) = (Vec::new(), shown.counterexample.as_deref());
        if let Some((index, result)) = failed
            && let Some(test) = problem.tests.iter().find(|test| test.sample && test.name == result.name)
            && let Some(input) = &test.input
        {
            let output = shown.tests.outputs().find(|(own, _)| *own == index).map(|(_, output)| output);
            let mut figures = vec![Figure::new(lang.word("page-input"), FileText::of(input, lang), lang)];
            // A conversation is rejected without leaving an output.
            if output.is_some() || !matches!(result.verdict, Verdict::Wa | Verdict::Partial) {
                let answer = FileText::of_stored(test.answer.as_ref(), lang);
                figures.extend(outputs(
                    answer,
                    FileText::of_output(output.as_ref(), result.verdict, lang),
                    lang,
                ));
                counterexample = counterexample.filter(|found| found.input.as_bytes() != input.start);
            }
            all.push(Self {
                heading: msg!("page-failed-sample", name = test.name).in_lang(lang),
                is_secret: false,
                look: Look::of(lang, result.verdict),
                message: worded_reason(&result.message(), lang),
                figures,
            });
        }
        all.extend(counterexample.map(|found| Self::of_counterexample(found, lang)));
        all
    }

    fn of_counterexample(found: &Counterexample, lang: Lang) -> Self {
        let clipped = |text: &str| FileText::of(&Excerpt::of_bytes(text.as_bytes(), MOST_BYTES), lang);
        let kept = |text: &str| match text.len() {
            ..KEPT_BYTES => clipped(text),
            _ => FileText { note: lang.word("page-clipped-long").into(), ..clipped(text) },
        };
        let mut figures = vec![Figure::new(lang.word("page-input"), clipped(&found.input), lang)];
        if found.transcript.is_empty() {
            let output = match found.verdict {
                Verdict::Wa | Verdict::Partial => kept(&found.output),
                unfinished => FileText::of_output(None, unfinished, lang),
            };
            figures.extend(outputs(kept(&found.expected), output, lang));
        } else {
            figures.push(Figure::new(
                lang.word("page-transcript"),
                clipped(&found.transcript.join("\n")),
                lang,
            ));
        }
        let heading = if found.minimal {
            lang.word("page-smallest-failing-input")
        } else if found.finished {
            lang.word("page-smallest-failing-input-found")
        } else {
            lang.word("page-failing-input-smaller-one")
        };
        Self {
            heading: heading.into(),
            is_secret: found.secret,
            look: Look::of(lang, found.verdict),
            message: worded_reason(&found.message, lang),
            figures,
        }
    }
}

fn outputs(answer: FileText, output: FileText, lang: Lang) -> [Figure; 2] {
    [
        Figure::new(lang.word("page-expected"), answer, lang),
        Figure::new(lang.word("page-programs-output"), output, lang),
    ]
}
