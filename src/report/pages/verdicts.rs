//! How pages show a verdict: a colour, a sign that needs no colour, and what it means.

use crate::base::lang::Lang;
use crate::base::verdict::Verdict::{self, *};

pub const ALL: [Verdict; 12] = [Ac, Partial, Wa, Tle, Mle, Ole, Re, NoOutput, Skipped, Ce, Missing, Error];

pub struct Look {
    /// One character, for a square of the heat map.
    pub sign: char,
    /// A class of `marks.css`.
    pub tone: &'static str,
    pub words: &'static str,
    pub meaning: &'static str,
}

impl Look {
    pub fn of(lang: Lang, verdict: Verdict) -> Self {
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
        Self { sign, tone, words: lang.verdict(verdict), meaning: meaning(lang, verdict) }
    }
}

fn meaning(lang: Lang, verdict: Verdict) -> &'static str {
    match verdict {
        Ac => lang.pick(
            "The output is right, within the limits.",
            "Chương trình cho kết quả đúng trong giới hạn cho phép.",
        ),
        Partial => lang
            .pick("The checker gave part of the test's points.", "Trình chấm cho một phần số điểm của test."),
        Wa => lang.pick(
            "The program finished, but its output is not right.",
            "Chương trình chạy xong nhưng kết quả không đúng.",
        ),
        Tle => lang.pick(
            "The program is too slow, loops for ever, or waits for a key.",
            "Chương trình chạy quá chậm, lặp vô hạn hoặc chờ nhấn phím.",
        ),
        Mle => lang.pick(
            "The program needs too much memory, often for a large array or endless recursion.",
            "Chương trình dùng quá nhiều bộ nhớ, thường do mảng quá lớn hoặc đệ quy không dừng.",
        ),
        Ole => lang.pick(
            "The program writes too much, often in an endless loop.",
            "Chương trình ghi ra quá nhiều, thường do lặp vô hạn.",
        ),
        Re => lang.pick(
            "The program crashed or exited with a status other than 0; check how it reads the input, array bounds and divisions.",
            "Chương trình bị lỗi hoặc kết thúc với mã khác 0; hãy kiểm tra cách đọc dữ liệu, chỉ số mảng và phép chia.",
        ),
        NoOutput => lang.pick(
            "The program did not write the file that the problem names.",
            "Chương trình không ghi tệp kết quả mà đề bài yêu cầu.",
        ),
        Skipped => lang.pick(
            "The test was not run, because a group that it depends on failed.",
            "Test không được chạy vì chưa đạt nhóm test tiên quyết.",
        ),
        Ce => lang.pick(
            "The compiler refused the source, so no test was run.",
            "Mã nguồn không dịch được nên không chạy test nào.",
        ),
        Missing => lang.pick("No source with the problem's name and a language's extension was found.", "Không tìm thấy bài làm; tệp phải có đúng tên bài và đuôi của ngôn ngữ."),
        Error => lang.pick(
            "Grading could not be finished. There is no mark yet, which is not a zero.",
            "Việc chấm chưa hoàn tất. Bài chưa có điểm, không phải bị điểm 0.",
        ),
    }
}
