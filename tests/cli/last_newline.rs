//! Inputs that were saved without a last newline.

use crate::support::{Workspace, column};

const TO_THE_END: &str = "import sys; print(len(sys.stdin.read()))";
const TO_THE_NEWLINE: &str = "import sys; print(len(sys.stdin.readline()[:-1]))";

/// The answer is the number of characters, and no input ends in a newline.
fn counting() -> Workspace {
    let workspace = Workspace::new();
    for (name, input) in [("1", "729".into()), ("2", "64".into()), ("3", "7".repeat(100_000))] {
        workspace.write(&format!("problems/count/{name}.ans"), input.len().to_string());
        workspace.write(&format!("problems/count/{name}.in"), input);
    }
    workspace
}

#[test]
fn a_program_is_right_with_the_added_newline_or_without_it_but_never_by_mixing_them() {
    let workspace = counting();
    let mixed = "import sys; text = sys.stdin.read(); print(len(text) - ('9' in text))";
    for (student, program) in [("01", TO_THE_END), ("02", TO_THE_NEWLINE), ("03", mixed), ("04", "print(0)")]
    {
        workspace.write(&format!("class/student-{student}/count.py"), program);
    }
    for _ in ["cold", "cached"] {
        let students = &workspace.json("grade class", 0)["students"];
        assert_eq!(column(students, "/total"), "100 100 66.666667 0");
    }
}

#[test]
fn a_program_that_hangs_only_on_the_added_newline_is_accepted() {
    let workspace = counting();
    workspace.write("problems/count/problem.toml", "time = \"300ms\"");
    let program = "import sys\ntext = sys.stdin.read()\nwhile text[-1] == '\\n': pass\nprint(len(text))";
    workspace.expect("count.py", program, "AC", "");
}

#[test]
fn the_reference_may_need_the_input_as_it_was_saved() {
    let workspace = counting();
    workspace.write("problems/count/solutions/accepted/count.py", TO_THE_END);
    workspace.judge("verify").exits(0);
    workspace.expect("count.py", TO_THE_NEWLINE, "AC", "");
}
