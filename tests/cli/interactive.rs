//! Problems with an interactor.

use crate::support::{Workspace, c, column};

/// One test, and an interactor with this body.
fn talking(interactor: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("problems/talk/1.in", "7\n").write("problems/talk/interactor.c", c(interactor));
    workspace
}

#[test]
fn a_rejection_outranks_the_crash_that_follows_it() {
    let program = c("char line[9]; if (!fgets(line, 9, stdin)) abort();");
    talking("return 43;").everywhere().expect("talk.c", program, "WA", "");
}

#[test]
fn a_crash_outranks_the_rejection_that_follows_it() {
    talking("getchar(); return 43;").everywhere().expect("talk.c", c("abort();"), "RE", "");
}

#[test]
fn a_write_after_acceptance_gets_the_same_verdict_every_time() {
    let workspace = talking("getchar(); return 42;");
    for test in 2..=200 {
        workspace.write(&format!("problems/talk/{test}.in"), format!("{test}7\n"));
    }
    let result =
        workspace.expect("talk.c", c(r#"write(1, "a\n", 2); usleep(300); write(1, "b\n", 2);"#), "AC", "");
    assert_eq!(column(&result["tests"], "/verdict"), ["AC"; 200].join(" "));
}

#[test]
fn a_program_may_finish_after_acceptance_and_is_stopped_after_rejection() {
    for (protocol, accepts, rejects) in [("kattis", 42, 43), ("testlib", 0, 1)] {
        let workspace = talking(&format!("return getchar() == 'y' ? {accepts} : {rejects};"));
        let settings =
            format!("time = '20s'\ninteractor = {{ program = 'interactor.c', protocol = '{protocol}' }}");
        workspace.write("problems/talk/problem.toml", settings);
        workspace.expect("talk.c", c(r#"write(1, "y", 1); usleep(200000);"#), "AC", "");
        let result = workspace.expect("talk.c", c(r#"write(1, "n", 1); for (;;);"#), "WA", "");
        assert!(result["tests"][0]["time_ms"].as_u64().unwrap() < 20_000, "{result}");
    }
}

#[test]
fn a_checker_rules_on_what_a_testlib_interactor_writes() {
    let workspace = talking(r#"fputc(getchar(), fopen(argv[2], "w"));"#);
    let settings = ["interactor", "checker"]
        .map(|role| format!("{role} = {{ program = '{role}.c', protocol = 'testlib' }}"));
    workspace.write("problems/talk/problem.toml", settings.join("\n"));
    workspace.write("problems/talk/checker.c", c(r#"return fgetc(fopen(argv[2], "r")) != 'y';"#));
    workspace.expect("talk.c", c(r#"puts("y");"#), "AC", "");
    workspace.expect("talk.c", c(r#"puts("n");"#), "WA", "");
}

#[test]
fn an_interactor_may_write_much_to_a_program_that_has_gone() {
    let interactor = "for (int i = 0; i < 1 << 20; i++) putchar('x'); fflush(stdout); getchar(); return 43;";
    talking(interactor).expect("talk.c", c(""), "WA", "");
}

#[test]
fn the_time_of_a_slow_interactor_is_not_the_programs() {
    let interactor =
        r#"while (clock() < CLOCKS_PER_SEC * 3.5); puts("1"); fflush(stdout); getchar(); return 42;"#;
    talking(interactor).expect("talk.c", c(r#"getchar(); puts("1");"#), "AC", "");
}

#[test]
fn a_program_that_never_flushes_is_told_so() {
    talking("getchar(); return 42;").expect("talk.c", c(r#"puts("? 1"); getchar();"#), "TLE", "flush");
}

#[test]
fn an_interactor_that_crashes_is_an_error() {
    let workspace = talking("abort();");
    workspace.write("talk.c", c("getchar();")).judge("run talk.c").exits(2).says("interactor.c");
}

#[test]
fn run_shows_the_transcript_of_the_first_failed_test() {
    let workspace = Workspace::new();
    workspace.copy("problems/common").copy("problems/lamp-search");
    let ran = workspace.judge("run problems/lamp-search/solutions/wrong_answer/last_lit.c").exits(1);
    ran.says("< 8").says("> ? 5").says("> ! 2").says("named lamp 2, but lamp 3 is broken");
}

#[test]
fn stress_shows_the_transcript_of_the_smallest_failure() {
    let workspace = Workspace::new();
    workspace.copy("problems/common").copy("problems/lamp-search");
    let ran =
        workspace.judge("stress problems/lamp-search/solutions/wrong_answer/last_lit.c --seed 1").exits(1);
    assert!(!ran.says("transcript").says("> ! ").stdout.contains("(nothing)"));
}
