//! A problem's statement as a page for students, with its limits and sample tests.

mod markdown;

use askama::Template;

use super::style::points;
use crate::base::blob::Blob;
use crate::base::fault::{Fault, Result};
use crate::base::lang::Lang;
use crate::base::text;
use crate::base::units::Bytes;
use crate::compare::printable;
use crate::grading::Exam;

const SAMPLE_BYTES: u64 = 8 << 10;

#[derive(Template)]
#[template(path = "../statement/page.html")]
struct Page<'a> {
    lang: Lang,
    title: &'a str,
    heading: Option<String>,
    facts: [(&'static str, String); 5],
    body: String,
    samples: Vec<[String; 2]>,
}

/// `None` if the problem has no statement in that language.
pub fn page(exam: &Exam, lang: Lang) -> Result<Option<String>> {
    let problem = &exam.problem;
    let path = problem.folder.join(format!("statement.{}.md", lang.code()));
    if !path.exists() {
        return Ok(None);
    }
    let (heading, body) = markdown::to_html(&path, &text::read_string(&path, Bytes::mib(1), "a statement")?)?;
    let place = |file: &Option<String>, stream: &str| match file {
        None => stream.into(),
        Some(file) if problem.io.either => format!("{file} {} {stream}", lang.pick("or", "hoặc")),
        Some(file) => file.clone(),
    };
    let facts = [
        (lang.pick("Time limit", "Giới hạn thời gian"), problem.time.to_string()),
        (lang.pick("Memory limit", "Giới hạn bộ nhớ"), problem.memory.to_string()),
        (
            lang.pick("Input", "Dữ liệu vào"),
            place(&problem.io.input, lang.pick("standard input", "bàn phím")),
        ),
        (lang.pick("Output", "Kết quả"), place(&problem.io.output, lang.pick("standard output", "màn hình"))),
        (lang.pick("Points", "Điểm"), points(problem.max_score())),
    ];
    let shown = |file: &Blob| -> Result<String> {
        Ok(printable(&file.head(SAMPLE_BYTES)?) + if file.size() > SAMPLE_BYTES { "…" } else { "" })
    };
    let samples = exam.tests.iter().zip(&problem.tests).filter(|(_, plan)| plan.sample);
    let samples =
        samples.map(|(test, _)| Ok([shown(&test.input)?, shown(&test.answer)?])).collect::<Result<_>>()?;
    Page { lang, title: problem.title.get(lang), heading, facts, body, samples }
        .render()
        .map(Some)
        .map_err(Fault::new)
}
