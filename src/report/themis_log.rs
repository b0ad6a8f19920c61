//! A result as Themis logs it, which is what its web front ends parse and show to the student.

use super::style::cell;
use super::wording::Lang;
use crate::base::verdict::Verdict;
use crate::grading::Graded;

/// `task` is spelt as in the dropped file's name, and `file` is what the student's source is called.
pub fn log(student: &str, task: &str, file: &str, graded: &Graded) -> String {
    let (head, file) = (format!("{}‣{}", cell(student), cell(task)), cell(file));
    let mut lines = match (graded.verdict, graded.score) {
        (Verdict::Ce, _) => [format!("{head}: ℱ Dịch lỗi"), file]
            .into_iter()
            .chain(graded.message.lines().map(cell))
            .collect(),
        (_, None) => vec![format!("{head}: Chưa chấm"), file],
        (_, Some(score)) => {
            vec![format!("{head}: {score:.2}"), file, "Dịch thành công".into(), String::new()]
        }
    };
    let source = graded.source_text();
    for test in graded.tests.iter().filter(|_| graded.score.is_some()) {
        lines.push(format!("{head}‣{}: {:.2}", cell(test.name), test.score));
        let reason = test
            .reason
            .as_ref()
            .map(|reason| cell(&Lang::Vi.reason_without_secrets(reason, test.verdict, &source)));
        // The front ends know these two verdicts by their lacking a time.
        match test.verdict {
            Verdict::Tle => lines.push(Lang::Vi.verdict(Verdict::Tle).into()),
            Verdict::Re => lines.extend([Lang::Vi.verdict(Verdict::Re).into(), reason.unwrap_or_default()]),
            _ => lines.extend([
                format!("Thời gian ≈ {:.3} giây", test.time_ms as f64 / 1000.0),
                reason.unwrap_or("Kết quả khớp đáp án!".into()),
            ]),
        }
    }
    lines.join("\r\n") + "\r\n"
}
