//! Tells the program which lamps are lit, and judges its answer.

#[path = "../common/kit.rs"]
mod kit;

use std::io::Write;

use kit::{Text, Words};

const QUESTIONS: usize = 30;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let mut input = Words::file(&arguments[1]);
    if let Err(message) = interact(input.read(), input.read()) {
        message.write_feedback(&arguments[3]);
        std::process::exit(43);
    }
    std::process::exit(42);
}

fn interact(lamps: u64, broken: u64) -> Result<(), Text> {
    // A program that has gone is noticed at its next line, so a failed write is no fault.
    let tell = |number: u64| drop(writeln!(std::io::stdout(), "{number}"));
    tell(lamps);
    let lines = std::io::stdin().lines().map_while(Result::ok).filter(|line| !line.trim().is_empty());
    for (asked, line) in lines.enumerate() {
        let lamp_after = |sign: char| {
            line.trim().strip_prefix(sign)?.trim().parse().ok().filter(|lamp| (1..=lamps).contains(lamp))
        };
        match (lamp_after('?'), lamp_after('!')) {
            (Some(_), _) if asked == QUESTIONS => {
                return Err(Text {
                    en: format!("asked more than {QUESTIONS} questions"),
                    vi: format!("hỏi quá {QUESTIONS} lần"),
                });
            }
            (Some(lamp), _) => tell(u64::from(lamp < broken)),
            (_, Some(lamp)) if lamp == broken => return Ok(()),
            (_, Some(lamp)) => {
                return Err(Text {
                    en: format!("named lamp {lamp}, but lamp {broken} is broken"),
                    vi: format!("trả lời là bóng {lamp}, nhưng bóng hỏng là bóng {broken}"),
                });
            }
            _ => {
                return Err(Text {
                    en: format!("\"{line:.30}\" is not `?` or `!` with a lamp from 1 to {lamps}"),
                    vi: format!("\"{line:.30}\" không có dạng `? i` hoặc `! i` với i từ 1 đến {lamps}"),
                });
            }
        }
    }
    Err(Text::new(
        "the program ended without naming a lamp",
        "chương trình kết thúc mà chưa chỉ ra bóng hỏng",
    ))
}
