//! A result as Themis logs it, which is what its web front ends parse and show to the student. The wording is part of
//! the format, so it is not in the catalogues.

use crate::base::lang::Lang;
use crate::base::verdict::Verdict;
use crate::compare::printable;
use crate::course::hand_ins::Upload;
use crate::course::student_view::StudentView;
use crate::grading::worded_reason;

/// `graded` is the view with the mark that it earns, if the upload has one.
pub fn text(upload: &Upload, graded: Option<(&StudentView, f64)>) -> String {
    let one_line = |text: &str| printable(text.as_bytes()).replace(['\n', '\t'], " ");
    let head = format!("{}‣{}", one_line(upload.student), one_line(upload.task));
    let file = one_line(&format!("{}.{}", upload.task, upload.extension));
    let Some((StudentView { evaluation, is_sample }, score)) = graded else {
        return format!("{head}: Chưa chấm\r\n{file}\r\n");
    };
    let mut lines = vec![format!("{head}: {score:.2}"), file];
    if evaluation.verdict != Verdict::Ce {
        lines.extend(["Dịch thành công".into(), String::new()]);
    } else if score == 0.0 {
        lines[0] = format!("{head}: ℱ Dịch lỗi");
    }
    lines.extend(evaluation.message.in_lang(Lang::Vi).lines().map(one_line));
    for (test, &is_sample) in evaluation.tests.iter().zip(is_sample) {
        let name = if is_sample { one_line(test.name) } else { format!("Test{}", test.name) };
        lines.push(format!("{head}‣{name}: {:.2}", test.score));
        let (verdict, reason) =
            (test.verdict.in_words().in_lang(Lang::Vi), one_line(&worded_reason(&test.message(), Lang::Vi)));
        // The front ends know TLE and RE by their lacking a time, and need one for every other verdict.
        let time = format!("Thời gian ≈ {:.3} giây", test.time_ms as f64 / 1000.0);
        lines.extend(match test.verdict {
            Verdict::Tle => vec![verdict],
            Verdict::Re => vec![verdict, reason],
            Verdict::Ac => vec![time, "Kết quả khớp đáp án!".into()],
            _ => vec![time, if reason.is_empty() { verdict } else { reason }],
        });
    }
    lines.join("\r\n") + "\r\n"
}
