//! Verdicts and reasons in English and Vietnamese, for the teacher and for students.

pub use crate::base::lang::Lang;
use crate::base::verdict::Verdict;
use crate::compare::{Content, Difference, Mismatch, Stray, StrayKind, printable};
use crate::grading::{Cause, Graded, MixUp, Reason};
use crate::sandbox::Limit;

impl Lang {
    pub(crate) fn pick<T>(self, english: T, vietnamese: T) -> T {
        if self == Self::En { english } else { vietnamese }
    }

    /// A verdict in words.
    pub fn verdict(self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::Ac => self.pick("Accepted", "Kết quả đúng"),
            Verdict::Partial => self.pick("Partly right", "Đúng một phần"),
            Verdict::Wa => self.pick("Wrong answer", "Kết quả sai"),
            Verdict::Tle => self.pick("Time limit exceeded", "Chạy quá thời gian"),
            Verdict::Mle => self.pick("Memory limit exceeded", "Dùng quá bộ nhớ"),
            Verdict::Ole => self.pick("Output limit exceeded", "Ghi quá nhiều dữ liệu"),
            Verdict::Re => self.pick("Run-time error", "Chạy sinh lỗi"),
            Verdict::Ce => self.pick("Does not compile", "Dịch lỗi"),
            Verdict::NoOutput => self.pick("No output file", "Không thấy tệp kết quả"),
            Verdict::Skipped => self.pick("Skipped", "Bỏ qua"),
            Verdict::Missing => self.pick("Not handed in", "Không có bài"),
            Verdict::Error => self.pick("Not graded", "Chưa chấm"),
        }
    }

    /// Why a submission never reached the tests: it is missing, does not compile, or met a fault.
    pub fn message(self, graded: &Graded) -> String {
        if graded.verdict == Verdict::Missing && graded.message == crate::grading::NOTHING_HANDED_IN {
            String::new()
        } else {
            graded.message.clone()
        }
    }

    /// All that is known of a failure: for the teacher, or for a student on a sample test.
    pub fn reason(self, reason: &Reason) -> String {
        self.pick(
            reason.to_string(),
            vietnamese(&reason.cause) + &reason.mix_up.as_ref().map(vietnamese_mix_up).unwrap_or_default(),
        )
    }

    /// What a student may be told of a failure on a secret test. The program chooses its error output, its exit
    /// status and the names that it opens, so any of them could spell out the input; a name that stands in
    /// `source` cannot.
    pub fn reason_without_secrets(self, reason: &Reason, verdict: Verdict, source: &str) -> String {
        let is_safe = |mix_up: &MixUp| match mix_up {
            MixUp::InputUnopened { .. } | MixUp::LeftEmpty { .. } | MixUp::Unflushed => true,
            MixUp::WrongFile { opened, .. } => is_spelt_in(&opened.name, source),
        };
        let mix_up = reason.mix_up.clone().filter(is_safe);
        let cause = match &reason.cause {
            Cause::Exceeded(..)
            | Cause::NoOutput { .. }
            | Cause::NotAFile { .. }
            | Cause::EarlierTestFailed
            | Cause::GroupFailed { .. } => reason.cause.clone(),
            Cause::Signal { number, .. } => Cause::Signal { number: *number, detail: String::new() },
            Cause::Mismatch(Mismatch { output_is_empty: true, .. }) => {
                Cause::Checker(self.pick("the output is empty", "kết quả rỗng").into())
            }
            Cause::Mismatch(_) | Cause::Checker(_) | Cause::Exit { .. } | Cause::Fault(_) => {
                Cause::Checker(self.verdict(verdict).to_lowercase())
            }
        };
        self.reason(&Reason { cause, mix_up })
    }
}

/// Whether a file's name is written out in a program, perhaps as a stem and an extension in separate quotes.
fn is_spelt_in(name: &str, source: &str) -> bool {
    let quoted =
        |part: &str| ['"', '\''].iter().any(|quote| source.contains(&format!("{quote}{part}{quote}")));
    let in_parts = || {
        name.rsplit_once('.')
            .is_some_and(|(stem, extension)| quoted(stem) && quoted(&format!(".{extension}")))
    };
    quoted(name) || quoted(&name.replace('\\', "\\\\")) || in_parts()
}

fn vietnamese(cause: &Cause) -> String {
    let after_colon = |detail: &str| if detail.is_empty() { String::new() } else { format!(": {detail}") };
    match cause {
        Cause::Mismatch(mismatch) => vietnamese_mismatch(mismatch),
        Cause::Checker(message) | Cause::Fault(message) => message.clone(),
        Cause::Exceeded(limit, limits) => match limit {
            Limit::Time => format!("chạy quá giới hạn thời gian {}", limits.time),
            Limit::Idle => format!("đứng yên trong {} vì ngủ hoặc chờ phím", limits.idle_time()),
            Limit::Wall => format!("vẫn chưa kết thúc sau {}", limits.wall_time()),
            Limit::Memory => format!("dùng quá giới hạn bộ nhớ {}", limits.memory),
            Limit::Output => format!("ghi quá giới hạn {}", limits.output),
            Limit::Files => "tạo hàng nghìn tệp".into(),
        },
        Cause::Signal { number, detail } => {
            let meaning = match *number {
                libc::SIGSEGV | libc::SIGBUS => "truy cập bộ nhớ sai".into(),
                libc::SIGFPE => "chia cho 0".into(),
                libc::SIGABRT => "chương trình tự hủy (abort)".into(),
                libc::SIGILL | libc::SIGTRAP => "lệnh không hợp lệ, thường do hàm thiếu `return`".into(),
                _ => format!("tín hiệu {number}"),
            };
            format!("bị lỗi khi chạy: {meaning}{}", after_colon(detail))
        }
        Cause::Exit { status, detail } => format!("kết thúc với mã lỗi {status}{}", after_colon(detail)),
        Cause::NoOutput { name, printed: true } => format!("in ra màn hình thay vì ghi vào tệp {name}"),
        Cause::NoOutput { name, printed: false } => format!("không ghi tệp {name}"),
        Cause::NotAFile { name } => format!("tạo {name} là thư mục thay vì tệp"),
        Cause::EarlierTestFailed => "không chạy vì một test trước đó trong nhóm đã sai".into(),
        Cause::GroupFailed { group } => format!("không chạy vì chưa đạt nhóm `{group}`"),
    }
}

fn vietnamese_mix_up(mix_up: &MixUp) -> String {
    match mix_up {
        MixUp::Unflushed => "; hãy flush sau mỗi dòng in ra".into(),
        MixUp::LeftEmpty { name } => format!("; tệp {name} rỗng, có thể do chương trình quên đóng tệp"),
        MixUp::InputUnopened { wanted } => format!("; chương trình không mở tệp {wanted}"),
        MixUp::WrongFile { opened, wanted } => {
            let (verb, stream) = if opened.writing {
                ("ghi vào", "in ra màn hình")
            } else {
                ("mở", "đọc từ bàn phím")
            };
            format!(
                "; chương trình {verb} {} thay vì {}",
                printable(opened.name.as_bytes()),
                wanted.as_deref().unwrap_or(stream)
            )
        }
    }
}

fn vietnamese_mismatch(mismatch: &Mismatch) -> String {
    let content = |content: &Content| match content {
        Content::Text(text) => format!("\"{text}\""),
        Content::LineEnd => "hết dòng".into(),
        Content::End => "hết kết quả".into(),
    };
    let stray = |Stray { kind, line, text }: &Stray| match kind {
        StrayKind::Missing => format!("thiếu \"{text}\" (dòng {line} của đáp án)"),
        StrayKind::Extra => format!("thừa \"{text}\" ở dòng {line}"),
        StrayKind::Repeated => format!("\"{text}\" ở dòng {line} bị lặp lại"),
    };
    let difference = match &mismatch.difference {
        Difference::Ordered { expected, found } if found.content == Content::End => {
            format!("còn thiếu {}", content(&expected.content))
        }
        Difference::Ordered { expected, found } => {
            format!(
                "dòng {}: cần {} nhưng gặp {}",
                found.place.line,
                content(&expected.content),
                content(&found.content)
            )
        }
        Difference::Unordered { missing, surplus, .. } => {
            surplus.first().into_iter().chain(missing.first()).map(stray).collect::<Vec<_>>().join(", và ")
        }
    };
    format!("{}{difference}", if mismatch.output_is_empty { "kết quả rỗng; " } else { "" })
}
