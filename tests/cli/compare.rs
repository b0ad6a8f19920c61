//! `judge compare`, and the diff of `judge run`.

use crate::support::Workspace;

#[test]
fn party_out_is_right_in_any_order_and_a_rejection_names_the_line() {
    let workspace = Workspace::new();
    workspace.write("answer", "000\n010\n011\n");
    let compare = |output: &str| {
        workspace.write("output", output).judge("compare output answer --checker unordered-lines")
    };
    compare("\u{feff}011\r\n000 \r\n010").exits(0);
    compare("000\n011\n").exits(1).says("\"010\"").says("missing");
    compare("000\n010\n011\n111\n").exits(1).says("\"111\" on line 4 is extra");
    compare("000\n011\n011\n").exits(1).says("\"010\"").says("missing").says("repeated");
}

#[test]
fn options_reach_the_checker_from_the_command_line_and_from_a_problem() {
    let workspace = Workspace::with_sum("checker = { tolerance = 0.1, ignore_case = true }");
    workspace.write("output", "yes 3.05").write("problems/sum/1.ans", "YES 3");
    workspace.expect("sum.py", "print('yes 3.05')", "AC", "");
    assert_eq!(
        workspace.json("compare output problems/sum/1.ans --ignore-case --checker floats", 1)["verdict"],
        "WA"
    );
    assert_eq!(
        workspace.json("compare output problems/sum/1.ans --ignore-case --absolute 0.1", 0)["verdict"],
        "AC"
    );
}

#[test]
fn run_shows_a_short_diff_of_a_long_output() {
    let workspace = Workspace::with_sum("");
    workspace
        .write("problems/sum/1.ans", (0..100_000).map(|number| format!("{number}\n")).collect::<String>());
    workspace.write("sum.py", "for i in range(100000): print(-1 if i == 90000 else i)");
    let ran =
        workspace.judge("run sum.py").exits(1).says("- answer 90001 | 90000").says("+ output 90001 | -1");
    assert!(ran.stdout.lines().count() < 25, "{}", ran.stdout);
}
