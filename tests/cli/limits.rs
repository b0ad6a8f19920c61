//! Time, memory and output: a list of programs and their verdicts.

use crate::support::{Workspace, c};

#[test]
fn memory_is_what_a_program_touches() {
    let workspace = Workspace::with_sum("memory = '512MiB'\ntime = '10s'");
    let touching = |bytes: &str| {
        c(&format!(
            "static volatile char a[800 << 20]; for (int i = 0; i < {bytes}; i += 4096) a[i] = 1; puts(\"3\");"
        ))
    };
    workspace.expect("sum.c", touching("800 << 20"), "MLE", "memory limit of 512 MiB");
    workspace.expect("sum.c", touching("1 << 20"), "AC", "");
}

#[test]
fn the_stack_may_use_all_of_the_memory() {
    let deep =
        "int down(int n) { volatile char pad[1000]; pad[0] = 0; return n ? down(n - 1) + pad[0] : 3; }";
    let program = format!("#include <cstdio>\n{deep}\nint main() {{ printf(\"%d\", down(100000)); }}");
    let result = Workspace::with_sum("time = '5s'").expect("sum.cpp", program, "AC", "");
    assert!(result["tests"][0]["memory_kib"].as_u64().unwrap() > 90_000);
}

#[test]
fn computing_and_sleeping_too_long_are_told_apart() {
    let workspace = Workspace::with_sum("time = '200ms'");
    workspace.expect("sum.c", c("for (volatile int i = 0;;) i++;"), "TLE", "time limit of 200 ms");
    workspace.expect("sum.c", c("sleep(100);"), "TLE", "idle");
}

#[test]
fn endless_output_is_stopped() {
    let workspace = Workspace::with_sum("output_limit = '1MiB'\ntime = '5s'");
    workspace.expect("sum.c", c("for (;;) puts(\"3\");"), "OLE", "output limit of 1 MiB");
    workspace.expect("sum.py", "while True: print(3)", "OLE", "");
}

#[test]
fn a_crash_is_named_in_plain_words() {
    let workspace = Workspace::with_sum("");
    workspace.expect("sum.c", c("return *(volatile int *)8;"), "RE", "bad memory access");
    workspace.expect("sum.c", c("puts(\"3\"); return 7;"), "RE", "exited with status 7");
    workspace.expect("sum.py", "a = 1\nprint(a // 0)", "RE", "line 2, in <module>: ZeroDivisionError");
    workspace.expect("sum.rs", "fn main() {\nNone::<u8>.unwrap(); }", "RE", "panicked at main.rs:2");
    workspace.expect("sum.py", "print(3", "CE", "SyntaxError");
}

#[test]
fn no_program_or_compiler_sees_an_answer() {
    let workspace = Workspace::with_sum("");
    let answer = workspace.path("problems/sum/1.ans").display().to_string();
    workspace.expect("sum.py", format!("print(open('{answer}').read())"), "RE", "Error");
    workspace.expect("sum.c", c(&format!("printf(\"%d\",\n#include \"{answer}\"\n);")), "CE", "1.ans");
}
