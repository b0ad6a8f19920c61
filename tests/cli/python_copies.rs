//! A Python run that is a copy of a started interpreter is like one that starts afresh, and cannot reach the original.

use serde_json::Value;

use crate::support::{Ran, Workspace, column};

/// With one job, the first of the three tests starts afresh, and the others are copies.
fn with_three_tests(settings: &str) -> Workspace {
    let workspace = Workspace::with_sum(settings).with_own_cache();
    for (name, input) in [("2", "2 1\n"), ("3", "0 3\n")] {
        workspace
            .write(&format!("problems/sum/{name}.in"), input)
            .write(&format!("problems/sum/{name}.ans"), "3\n");
    }
    workspace
}

fn run(workspace: &Workspace, forks: bool, source: &str) -> Value {
    workspace.write("judge.toml", format!("[languages.python]\nforks = {forks}"));
    workspace.write("sum.py", source).judge("run sum.py -j1 --fresh --json").json()
}

#[test]
fn programs_get_the_same_verdicts_and_reasons_either_way() {
    let workspace = with_three_tests("time = '0.5s'\nmemory = '64MiB'\noutput_limit = '1MiB'");
    let summing = |text: &str| format!("import os, sys\nprint(sum(map(int, {text}.split())))");
    let readers = [
        "input()",
        "sys.stdin.read()",
        "sys.stdin.buffer.read()",
        "next(sys.stdin)",
        "sys.stdin.readlines()[0]",
        "open(0).read()",
        "open('/dev/stdin').read()",
        "os.read(0, os.fstat(0).st_size)",
    ];
    let right = [
        "if __name__ == '__main__': print(3)",
        "import atexit\natexit.register(print, 3)",
        "import threading, time\nthreading.stack_size(1 << 24)\nthreading.Thread(target=lambda: (time.sleep(0.02), print(3))).start()",
        "import sys\nsys.setrecursionlimit(10**5)\nf = lambda n: n and f(n - 1)\nprint(f(50000) + 3)",
        "out = open(1, 'w', closefd=False)\nout.write('3')",
        // The function puts the file in a cycle, which only the last collection frees.
        "def add(a, b): return a + b\nout = open(1, 'w')\nprint(add(1, 2), file=out)",
        "class Late:\n  def __del__(self): print(3)\nkept = Late()",
        "def lines():\n  try: yield\n  finally: print(3)\nkept = lines()\nnext(kept)",
        "import gc\nout = open(1, 'w')\nout.write('3')\ngc.freeze()",
        "many = [[] for _ in range(10**5)]\ndef add(): pass\nout = open(1, 'w')\nout.write('3')",
        "import sys\nprint(3)\nsys.stdout = None",
        "import sys\nprint(3)\nsys.stdout.close()",
        "import ctypes\nctypes.CDLL(None).printf(b'3')",
        "print(3)\nexit()",
        // No descriptor but the three streams is open.
        "import os\nprint(os.dup(0))",
        "import multiprocessing\nwith multiprocessing.Pool(1) as pool: print(pool.apply(abs, [-3]))",
        "import os, socket\nassert os.listdir() == ['main.py']\nopen('left', 'w')\nprint(3)",
    ];
    let wrong = [
        ("while True: pass", "TLE"),
        ("a = bytearray(b'x') * (100 << 20)", "MLE"),
        ("while True: print('x' * 1000)", "OLE"),
        ("def f(): f()\nf()", "RE"),
        ("print(3)\nexit(7)", "RE"),
        ("print(3)\nraise SystemExit('late')", "RE"),
        ("print(3)\nglobals().clear()\nraise SystemExit(7)", "RE"),
        ("print(3)\n1 / 0", "RE"),
        ("import os\nprint(3, flush=True)\nprint()\nos.close(1)", "RE"),
        ("import os\nos.abort()", "RE"),
        // Each of these prints what it finds, which the reason quotes.
        (
            "def depth(n):\n  try: return depth(n + 1)\n  except RecursionError: return n\nprint(depth(0))",
            "WA",
        ),
        (
            "import os, sys\nprint(hash(str((sys.argv, sys.path[1:], sys.flags, list(globals()), list(os.environ), os.environ['PYTHONPATH']))))",
            "WA",
        ),
        (
            "import sys\nprint(hash(str([(s.encoding, s.errors, s.line_buffering, s.seekable()) for s in (sys.stdin, sys.stdout)])))",
            "WA",
        ),
    ];
    let accepted =
        readers.map(summing).into_iter().chain(right.map(String::from)).map(|source| (source, "AC"));
    for (source, verdict) in accepted.chain(wrong.map(|(source, verdict)| (source.into(), verdict))) {
        let [copied, fresh] = [true, false].map(|forks| run(&workspace, forks, &source)["tests"].take());
        assert_eq!(column(&copied, "/verdict"), [verdict; 3].join(" "), "{source}\n{copied:#}");
        assert_eq!(column(&copied, "/message"), column(&fresh, "/message"), "{source}");
    }
}

#[test]
fn each_copy_draws_its_own_random_numbers() {
    let result = run(&with_three_tests(""), true, "import random\nprint(random.getrandbits(60))");
    assert_ne!(result["tests"][1]["message"], result["tests"][2]["message"]);
}

#[test]
fn a_copy_can_neither_signal_nor_read_the_original() {
    let workspace = with_three_tests("");
    // The original was started a little before the copy. Signal 0 only asks whether a process can be reached.
    let source = "import os, sys
def works(attempt):
    try: return attempt() or True
    except OSError: return False
def reaches(other):
    return works(lambda: os.kill(other, 0)) or works(lambda: os.kill(-other, 0)) or works(lambda: open(f'/proc/{other}/mem', 'rb'))
others = range(max(1, os.getpid() - 200), os.getpid())
print('reached' if works(lambda: os.kill(-1, 0)) or any(map(reaches, others)) else 3 if 'gc' in sys.modules else 'fresh')";
    for mut command in workspace.write("sum.py", source).in_every_sandbox("run sum.py -j1 --json") {
        let result = Ran::of(&mut command).json();
        assert_eq!(column(&result["tests"], "/verdict"), "WA AC AC", "{command:?}\n{result:#}");
        assert!(result["message"].as_str().unwrap().contains("fresh"), "{result:#}");
    }
}
