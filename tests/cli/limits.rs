//! Time, memory and output: a list of programs and their verdicts.

use crate::support::{Ran, Workspace, c, column};

#[test]
fn memory_is_what_a_program_touches() {
    let workspace = Workspace::with_sum("memory = '512MiB'\ntime = '10s'").everywhere();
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
    let result = Workspace::with_sum("time = '5s'").everywhere().expect("sum.cpp", program, "AC", "");
    assert!(result["tests"][0]["memory_kib"].as_u64().unwrap() > 90_000);
}

#[test]
fn computing_and_sleeping_too_long_are_told_apart() {
    let workspace = Workspace::with_sum("time = '200ms'").everywhere();
    workspace.expect("sum.c", c("for (volatile int i = 0;;) i++;"), "TLE", "time limit of 200 ms");
    workspace.expect("sum.c", c("sleep(100);"), "TLE", "idle");
}

#[test]
fn endless_output_is_stopped() {
    let workspace = Workspace::with_sum("output_limit = '1MiB'\ntime = '5s'").everywhere();
    workspace.expect("sum.c", c("for (;;) puts(\"3\");"), "OLE", "output limit of 1 MiB");
    workspace.expect("sum.py", "while True: print(3)", "OLE", "");
}

#[test]
fn a_crash_is_named_in_plain_words() {
    let workspace = Workspace::with_sum("").everywhere();
    workspace.expect("sum.c", c("return *(volatile int *)8;"), "RE", "bad memory access");
    workspace.expect("sum.c", c("puts(\"3\"); return 7;"), "RE", "exited with status 7");
    workspace.expect("sum.py", "a = 1\nprint(a // 0)", "RE", "line 2, in <module>: ZeroDivisionError");
    workspace.expect("sum.rs", "fn main() {\nNone::<u8>.unwrap(); }", "RE", "panicked at main.rs:2");
    workspace.expect("sum.py", "print(3", "CE", "SyntaxError");
}

#[test]
fn endless_allocation_is_stopped_near_the_limit() {
    let workspace = Workspace::with_sum("memory = '64MiB'\ntime = '5s'").everywhere();
    // The loops are bounded, in case the limit should not hold.
    let result = workspace.expect("sum.c", c("for (int i = 0; i < 2000; i++) { volatile char *a = malloc(1 << 20); for (int j = 0; j < 1 << 20; j += 4096) a[j] = 1; }"), "MLE", "");
    assert!(result["tests"][0]["memory_kib"].as_u64().unwrap() < 512 << 10, "{result:#}");
    let spread = "fork(); fork(); volatile char *a = malloc(30 << 20); for (int j = 0; j < 30 << 20; j += 4096) a[j] = 1; sleep(3);";
    workspace.expect("sum.c", c(spread), "MLE", "");
    workspace.expect(
        "sum.cpp",
        "#include <vector>\nstd::vector<char> a(1ll << 60);\nint main() { return a[9]; }",
        "MLE",
        "",
    );
}

#[test]
fn memory_that_a_child_shares_counts_once() {
    let holding = "volatile char *a = malloc(40 << 20); for (int j = 0; j < 40 << 20; j += 4096) a[j] = 1;";
    let children = "if (!fork()) { usleep(50000); _exit(0); } wait(0); if (!vfork()) { usleep(50000); _exit(0); } wait(0);";
    Workspace::with_sum("memory = '64MiB'").everywhere().expect(
        "sum.c",
        c(&format!("{holding} {children} puts(\"3\");")),
        "AC",
        "",
    );
}

#[test]
fn a_large_input_is_not_the_programs_memory() {
    let workspace = Workspace::with_sum("memory = '16MiB'\ntime = '5s'").everywhere();
    let reader = c("static char b[65536]; while (read(0, b, sizeof b) > 0); puts(\"3\");");
    let [small, large] = [1, 50_000_000].map(|lines| {
        workspace.write("problems/sum/1.in", "7\n".repeat(lines));
        workspace.expect("sum.c", &reader, "AC", "")["tests"][0]["memory_kib"].as_u64().unwrap()
    });
    assert!(large < small + (4 << 10), "{small} KiB became {large} KiB");
}

/// Through the library, since only there can the test decide what the grader holds.
#[test]
fn a_large_grader_is_not_the_programs_memory() {
    let ballast = std::hint::black_box(vec![1u8; 400 << 20]);
    let (small, program) = (Workspace::with_sum("memory = '16MiB'"), "problems/sum/solutions/accepted/a.c");
    small.write("problems/sum/input.spec", "line a in 1..1, b in 2..2").write(program, c("puts(\"3\");"));
    let loaded = judge::Workspace::open(&small.path(""), None).unwrap();
    let problem = loaded.load(&loaded.entries()[0]).unwrap();
    for sandbox in [judge::SandboxMode::Namespaces, judge::SandboxMode::Landlock] {
        let options =
            judge::Options { cache: Some(small.path("cache")), sandbox: Some(sandbox), ..Default::default() };
        let stress = judge::Stress { cases: Some(1), ..Default::default() };
        let result =
            judge::Grader::new(&loaded, &options).unwrap().stress(&problem, &small.path(program), &stress);
        assert!(result.unwrap().counterexample.is_none());
    }
    drop(ballast);
}

#[test]
fn seventy_percent_of_the_limit_passes_on_an_overloaded_machine() {
    let workspace = Workspace::with_sum("time = '50ms'");
    for test in 2..=100 {
        workspace
            .write(&format!("problems/sum/{test}.in"), test.to_string())
            .write(&format!("problems/sum/{test}.ans"), "3");
    }
    workspace.write("sum.c", c("while (clock() < 35000); puts(\"3\");"));
    let jobs = 4 * std::thread::available_parallelism().unwrap().get();
    for mut command in workspace.in_every_sandbox(&format!("run sum.c --json -j{jobs}")) {
        assert_eq!(column(&Ran::of(&mut command).json()["tests"], "/verdict"), ["AC"; 100].join(" "));
    }
}

#[test]
fn more_than_the_limit_fails_however_it_is_spread() {
    let workspace = Workspace::with_sum("time = '200ms'").everywhere();
    let burn = "void *burn(void *ms) { struct timespec t; do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_nsec < (long)ms * 1000000); return 0; }";
    for body in [
        "burn((void *)260);",
        "burn((void *)215);",
        "pthread_t t[4]; for (int i = 0; i < 4; i++) pthread_create(t + i, 0, burn, (void *)65); for (int i = 0; i < 4; i++) pthread_join(t[i], 0);",
        "for (int i = 0; i < 4; i++) if (!fork()) burn((void *)65), _exit(0); while (wait(0) > 0);",
    ] {
        workspace.expect("sum.c", c(&format!("{burn} {body} puts(\"3\");")), "TLE", "time limit");
    }
}

#[test]
fn a_program_that_signals_itself_has_crashed_whatever_the_signal() {
    let workspace = Workspace::with_sum("").everywhere();
    for signal in ["SIGKILL", "SIGXCPU", "SIGXFSZ"] {
        workspace.expect("sum.c", c(&format!("raise({signal});")), "RE", "crashed");
    }
}

#[test]
fn many_files_count_as_output_even_when_deleted() {
    let workspace = Workspace::with_sum("output_limit = '2MiB'\ntime = '5s'").everywhere();
    let writing = |each: &str| {
        c(&format!(
            "static char b[1 << 20]; for (int i = 0; i < 5000; i++) {{ sprintf(b, \"%d\", i); int f = creat(b, 0); {each} }}"
        ))
    };
    workspace.expect(
        "sum.c",
        writing("if (i < 200) write(f, b, sizeof b); close(f); usleep(1000);"),
        "OLE",
        "output limit",
    );
    workspace.expect(
        "sum.c",
        writing("unlink(b); if (i < 200) write(f, b, sizeof b); usleep(1000);"),
        "OLE",
        "output limit",
    );
    // On a disk each folder takes a block, so the limit on bytes must be out of reach.
    Workspace::with_sum("time = '5s'").everywhere().expect(
        "sum.c",
        writing("close(f); mkdir(\"d\", 0700); chdir(\"d\");"),
        "OLE",
        "thousands of files",
    );
}

#[test]
fn a_compiler_that_passes_a_limit_is_a_compile_error_that_names_it() {
    let workspace = Workspace::with_sum("").everywhere();
    // On a slow machine the usual trial program, with its header, would itself need more than the second.
    workspace.write(
        "judge.toml",
        "[languages.cpp]\ncompile_time = '1s'\ntrial = 'int main() {}'\n[languages.c]\ncompile_memory = '100MiB'",
    );
    let slow = "constexpr long f(int n) { long s = 0; for (int i = 0; i < 1000; i++) for (int j = 0; j < 1000; j++) s += n; return s; }\n\
                template <int N> constexpr long v = f(N) + v<N - 1>; template <> constexpr long v<0> = 0; int main() { return v<200>; }";
    workspace.expect("sum.cpp", slow, "CE", "longer than its limit of 1 s");
    let doubling: String =
        (0..7).map(|level| format!("#define A{} {}\n", level + 1, format!("A{level} ").repeat(10))).collect();
    workspace.expect(
        "sum.c",
        format!("#define A0 1,\n{doubling}int a[] = {{A7}}; int main() {{}}"),
        "CE",
        "more memory than its limit of 100 MiB",
    );
    workspace.expect(
        "sum.c",
        "char a[300 << 20] = {1}; int main() {}",
        "CE",
        "wrote more than its limit of 256 MiB",
    );
    let noisy = workspace.expect("sum.c", "x y z;\n".repeat(300), "CE", "the rest of the message is cut");
    assert!(noisy["message"].as_str().unwrap().len() < 10_000);
    workspace.expect("sum.c", " ".repeat(9 << 20), "CE", "may be at most 8 MiB");
}
