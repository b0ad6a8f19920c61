//! What ordinary programs ask of the system, and loops that use little CPU time of their own.

use crate::support::{Workspace, c};

#[test]
fn a_temporary_file_can_be_used_and_counts_as_output() {
    let workspace = Workspace::with_sum("").everywhere();
    let through_a_file = r#"int a, b; scanf("%d %d", &a, &b); FILE *f = tmpfile(); fprintf(f, "%d", a + b);
        rewind(f); fscanf(f, "%d", &a); printf("%d", a);"#;
    workspace.expect("sum.c", c(through_a_file), "AC", "");
    let hoarding = "static char b[1 << 20]; for (int i = 0; i < 100; i++) write(fileno(tmpfile()), b, sizeof b); sleep(1);";
    workspace.expect("sum.c", c(hoarding), "OLE", "");
}

#[test]
fn shared_memory_can_be_used_and_counts_after_its_pages_have_left() {
    let workspace = Workspace::with_sum("memory = \"64MiB\"\ntime = \"3s\"").everywhere();
    let again_and_again = "import mmap\nfor _ in range(20):\n  with mmap.mmap(-1, 8 << 20) as m:\n    m[0] = 3; last = m[0]\nprint(last)";
    workspace.expect("sum.py", again_and_again, "AC", "");
    let hiding =
        "for (int i = 0; i < 12; i++) { char *m = mmap(0, 8 << 20, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        memset(m, 1, 8 << 20); munmap(m, (8 << 20) - 4096); } puts(\"3\");";
    workspace.expect("sum.c", c(hiding), "MLE", "");
}

#[test]
fn a_pool_of_python_processes_works() {
    let program = "import multiprocessing\nwith multiprocessing.get_context('fork').Pool(2) as pool:\n  print(sum(pool.map(int, input().split())))";
    Workspace::with_sum("time = \"5s\"").everywhere().expect("sum.py", program, "AC", "");
}

#[test]
fn starting_processes_without_end_is_stopped_for_that_reason() {
    let looping = "for (;;) if (!fork()) sleep(20), _exit(0);";
    Workspace::with_sum("time = \"5s\"").everywhere().expect(
        "sum.c",
        c(looping),
        "RE",
        "kept starting processes",
    );
}

#[test]
fn flooding_a_slow_interactor_is_stopped_for_that_reason() {
    let workspace = Workspace::new();
    let interactor = "import sys, time\nfor line in sys.stdin:\n  time.sleep(0.001); print('no', flush=True)\nsys.exit(43)";
    workspace.write("problems/ask/1.in", "1\n").write("problems/ask/interactor.py", interactor);
    let result = workspace.expect("ask.c", c("for (;;) puts(\"? 1\");"), "TLE", "without reading");
    assert!(!result["message"].as_str().unwrap().contains("flush"));
}

#[test]
fn a_refused_call_is_named_and_the_teacher_is_warned() {
    let workspace = Workspace::with_sum("time = \"5s\"").everywhere();
    let result =
        workspace.expect("sum.py", "import socket\nsocket.socket()\nprint(3)", "RE", "called `socket`");
    assert!(result["warning"].as_str().unwrap().contains("refused its call of `socket`"));
    workspace.expect("sum.c", c("puts(symlink(\"a\", \"b\") ? \"0\" : \"3\");"), "WA", "called `symlink`");
    // Looking up a user tries a socket too, which is not why this one fails.
    let unrelated =
        workspace.expect("sum.py", "import os, pwd\nos.path.expanduser('~root')\nprint(4)", "WA", "");
    assert!(!unrelated["message"].as_str().unwrap().contains("socket"));
}
