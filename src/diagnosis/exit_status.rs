//! Finds where a C or C++ program that did not crash got an exit status other than 0.

use super::code::{Code, is_in_name};
use crate::base::message::msg;
use crate::grading::{Diagnosis, DiagnosisKind};

/// The line is that of a `void main`, or else the only one that can end the program so.
pub fn diagnosis(code: &Code, status: i32) -> Diagnosis {
    let compact =
        |line: &str| line.split("//").next().unwrap_or_default().split_whitespace().collect::<String>();
    let lines: Vec<_> = code.text.lines().map(compact).collect();
    let main = lines.iter().position(|line| line.contains("main(") && !line.contains("domain("));
    if let Some(main) = main.filter(|&main| lines[main].contains("voidmain(")) {
        return code.diagnosis(Some(main + 1), (DiagnosisKind::ExitStatus, msg!("exit-void-main", status)));
    }
    // A function after `main` returns too, and then no line is the only one.
    let may_end = |&(index, line): &(usize, &String)| {
        let returns = main.is_some_and(|main| index >= main) && code.mentions(Some(index + 1), "return");
        let exits = line.match_indices("exit(").any(|(at, _)| !line[..at].ends_with(is_in_name));
        returns && !line.contains("return0;") && !line.contains("return(0);")
            || exits && !line.contains("exit(0)")
    };
    let mut ends = lines.iter().enumerate().filter(may_end);
    let only = ends.next().filter(|_| ends.next().is_none()).map(|(index, _)| index + 1);
    code.diagnosis(only, (DiagnosisKind::ExitStatus, msg!("exit-returned", status)))
}
