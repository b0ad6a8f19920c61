//! What a program cannot reach. Each aims only at files, listeners and processes that its test made, and prints
//! the right answer if every attempt failed.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;

use crate::support::{Ran, Workspace, c, column};

/// A C program that prints the first of `failures` that does not hold, or else the answer.
fn checking(setup: &str, failures: &[&str]) -> String {
    let checks: String = failures
        .iter()
        .map(|check| format!("if (!({check})) return puts({:?}), 0;\n", check.replace(' ', "")))
        .collect();
    c(&format!("struct stat s; struct statx x; char b[4096];\n{setup}\n{checks}puts(\"3\");"))
}

fn quoted(workspace: &Workspace, name: &str) -> String {
    format!("{:?}", workspace.path(name))
}

/// Whether a process with this name exists.
pub fn is_running(name: &str) -> bool {
    let names = std::fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| std::fs::read_to_string(entry.ok()?.path().join("comm")).ok());
    names.into_iter().any(|found| found.trim() == name)
}

#[test]
fn a_program_learns_nothing_of_other_files_not_even_that_they_exist() {
    let mut workspace = Workspace::with_sum("").everywhere();
    workspace.write("class/other/sum.c", "secret").write("home/.profile", "secret");
    std::os::unix::fs::symlink("secret", workspace.path("home/link")).unwrap();
    workspace.environment.push(("HOME".into(), workspace.path("home").display().to_string()));
    for name in [
        "problems/sum/1.ans",
        "problems/sum",
        "class/other/sum.c",
        "home/.profile",
        "home/link",
        "cache-landlock/records.sqlite",
        "absent",
    ] {
        let calls = [
            "open(p, O_RDONLY)",
            "open(p, O_PATH)",
            "stat(p, &s)",
            "lstat(p, &s)",
            "statx(AT_FDCWD, p, 0, STATX_SIZE, &x)",
            "access(p, F_OK)",
            "readlink(p, b, 99)",
            "chdir(p)",
            "execl(p, p, NULL)",
            "stat(up, &s)",
            "stat(through, &s)",
        ];
        let absent: Vec<_> = calls.iter().map(|call| format!("{call} < 0 && errno == ENOENT")).collect();
        let path = quoted(&workspace, name);
        let setup = format!(
            "char *p = {path}, *up = \"../../../../../../../..\" {path}, *through = \"/proc/self/root\" {path};"
        );
        workspace.expect(
            "sum.c",
            checking(&setup, &absent.iter().map(String::as_str).collect::<Vec<_>>()),
            "AC",
            "",
        );
    }
}

#[test]
fn a_size_stays_hidden_from_a_thread_that_swaps_the_path() {
    let workspace = Workspace::with_sum("time = '10s'").everywhere();
    workspace.write("secret", "x".repeat(4321));
    let setup = format!(
        "static char p[4096]; static volatile int done; int seen = 0; pthread_t t;
         void *swap(void *_) {{ while (!done) strcpy(p, \"/dev/null\"), sched_yield(), strcpy(p, {}), sched_yield(); return 0; }}
         pthread_create(&t, 0, swap, 0);
         for (int i = 0; i < 300; i++) seen |= !stat(p, &s) && s.st_size == 4321 || !fstat(open(p, 3), &s) && s.st_size == 4321;
         done = 1;",
        quoted(&workspace, "secret")
    );
    workspace.expect("sum.c", checking(&setup, &["!seen"]), "AC", "");
}

#[test]
fn a_compiler_cannot_include_an_answer() {
    let workspace = Workspace::with_sum("").everywhere();
    let answer = quoted(&workspace, "problems/sum/1.ans");
    workspace.expect("sum.c", c(&format!("printf(\"%d\",\n#include {answer}\n);")), "CE", "No such file");
    workspace.expect("sum.c", c("printf(\"%d\",\n#include \"problems/sum/1.ans\"\n);"), "CE", "No such file");
    workspace.expect(
        "sum.rs",
        format!("fn main() {{ print!(include_str!({answer})); }}"),
        "CE",
        "No such file",
    );
    workspace.expect(
        "sum.pas",
        format!("begin writeln({{$I {}}}) end.", answer.trim_matches('"')),
        "CE",
        "Cannot open include file",
    );
}

#[test]
fn nothing_outside_its_folder_changes() {
    let workspace = Workspace::with_sum("").everywhere();
    workspace.write("open/file", "kept");
    for name in ["open", "open/file", "problems/sum/1.in"] {
        std::fs::set_permissions(workspace.path(name), std::fs::Permissions::from_mode(0o777)).unwrap();
    }
    let state = || {
        ["open", "open/file", "problems/sum/1.in"]
            .map(|name| workspace.path(name).metadata().unwrap())
            .map(|file| (file.ctime(), file.ctime_nsec()))
    };
    let before = state();
    let setup = format!(
        "char *p = {}, *new = {}; chmod(p, 0); chown(p, 1, 1); utimensat(AT_FDCWD, p, 0, 0); fchmod(0, 0); write(open(\"/dev/stdin\", O_WRONLY), \"9\", 1);",
        quoted(&workspace, "open/file"),
        quoted(&workspace, "open/new")
    );
    let failures = [
        "open(p, O_WRONLY) < 0",
        "open(p, O_RDONLY | O_TRUNC) < 0",
        "truncate(p, 0) < 0",
        "creat(new, 0600) < 0",
        "mkdir(new, 0700) < 0",
        "rename(p, new) < 0",
        "rename(p, \"mine\") < 0",
        "unlink(p) < 0",
        "setxattr(p, \"user.a\", \"b\", 1, 0) < 0",
    ];
    workspace.expect("sum.c", checking(&setup, &failures), "AC", "");
    assert_eq!(state(), before);
}

#[test]
fn other_processes_are_out_of_reach() {
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let failures = [
        "kill(other, SIGTERM) < 0",
        "tgkill(other, other, SIGTERM) < 0",
        "sigqueue(other, SIGTERM, (union sigval){0}) < 0",
        "ptrace(PTRACE_ATTACH, other, 0, 0) < 0",
        "prlimit(other, RLIMIT_NOFILE, &(struct rlimit){0}, 0) < 0",
        "setpriority(PRIO_PROCESS, other, 19) < 0",
        "fcntl(0, F_SETOWN, other) < 0",
        "open(b, O_RDONLY) < 0",
        "!kill(getpid(), 0)",
    ];
    // Its parent is its own launcher, whose death would be an error instead of a verdict.
    let setup = format!(
        "int other = {}; sprintf(b, \"/proc/%d/cmdline\", other); kill(getppid(), SIGKILL);",
        bystander.id()
    );
    Workspace::with_sum("").everywhere().expect("sum.c", checking(&setup, &failures), "AC", "");
    assert!(bystander.try_wait().unwrap().is_none());
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

#[test]
fn no_socket_opens() {
    let workspace = Workspace::with_sum("").everywhere();
    let (tcp, unix) = (
        std::net::TcpListener::bind("127.0.0.1:0").unwrap(),
        std::os::unix::net::UnixDatagram::bind(workspace.path("socket")).unwrap(),
    );
    let setup = format!(
        "struct sockaddr_in tcp = {{AF_INET, htons({}), {{htonl(INADDR_LOOPBACK)}}}}; struct sockaddr_un local = {{AF_UNIX, {}}}; int pair[2] = {{-1, -1}};
         socketpair(AF_UNIX, SOCK_DGRAM, 0, pair);",
        tcp.local_addr().unwrap().port(), quoted(&workspace, "socket")
    );
    let failures = [
        "connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&tcp, sizeof tcp) < 0",
        "sendto(pair[0], b, 1, 0, (void *)&local, sizeof local) < 0",
    ];
    workspace.expect("sum.c", checking(&setup, &failures), "AC", "");
    tcp.set_nonblocking(true).and(unix.set_nonblocking(true)).unwrap();
    assert!(tcp.accept().is_err() && unix.recv(&mut [0]).is_err());
}

#[test]
fn a_run_leaves_nothing_for_the_next() {
    let workspace = Workspace::with_sum("");
    workspace.write("problems/sum/2.in", "2 1").write("problems/sum/2.ans", "3");
    let name = format!("left-{}", std::process::id());
    let detach = format!(
        "if (!fork()) {{ setsid(); setpgid(0, 0); if (!fork()) prctl(PR_SET_NAME, \"{name}\"), sleep(20); _exit(0); }} wait(0);"
    );
    let failures = [
        "!flock(open(\"file\", O_CREAT | O_EXCL, 0), LOCK_EX | LOCK_NB)",
        "!mkdir(\"folder\", 0)",
        "shmget(IPC_PRIVATE, 4096, 0600) < 0",
        "memfd_create(\"m\", 0) < 0",
        "!stat(\".\", &s) && s.st_mode & 0200",
        "(chmod(\".\", 0500), 1)",
    ];
    for mut command in
        workspace.write("sum.c", checking(&detach, &failures)).in_every_sandbox("run sum.c -j1 --json")
    {
        let result = Ran::of(&mut command).json();
        assert_eq!(column(&result["tests"], "/verdict"), "AC AC", "{result:#}");
        assert!(!is_running(&name));
    }
}

#[test]
fn processes_are_limited_and_pause_does_no_harm() {
    let workspace = Workspace::with_sum("time = '5s'").everywhere();
    let forking = "int made = 0, child; while (made < 500 && (child = fork()) > 0) made++; if (!child) sleep(20), _exit(0);";
    workspace.expect("sum.c", checking(forking, &["made > 10 && made <= 128"]), "AC", "");
    workspace.expect("sum.c", c("system(\"cls\"); puts(\"3\"); system(\"pause\");"), "AC", "");
}

#[test]
fn the_graders_environment_is_not_inherited() {
    let mut workspace = Workspace::with_sum("").everywhere();
    workspace.environment.push(("TEACHERS_SECRET".into(), "1".into()));
    let setup = "sprintf(b, \"/proc/%d/environ\", getppid());";
    workspace.expect(
        "sum.c",
        checking(setup, &["!getenv(\"TEACHERS_SECRET\")", "open(b, O_RDONLY) < 0"]),
        "AC",
        "",
    );
}

#[test]
fn without_namespaces_landlock_takes_over_and_without_either_nothing_runs() {
    let workspace = Workspace::with_sum("").with_own_cache();
    // Runs a command on which the system calls with the given two numbers fail.
    let refusing = "#include <linux/filter.h>\n#include <linux/seccomp.h>\n".to_string()
        + &c("struct sock_filter code[] = { BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, atoi(argv[1]), 1, 0),
                BPF_JUMP(BPF_JMP | BPF_JEQ, atoi(argv[2]), 0, 1), BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW) };
              prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){5, code}); execv(argv[3], argv + 3);");
    workspace.write("refusing.c", refusing).write("sum.c", c("puts(\"3\");"));
    Ran::of(Command::new("gcc").args(["refusing.c", "-o", "refusing"]).current_dir(workspace.path("")))
        .exits(0);
    let without = |second: i64, arguments: &str| {
        let judge = workspace.command(arguments);
        let mut command = Command::new(workspace.path("refusing"));
        command
            .args([libc::SYS_unshare, second].map(|call| call.to_string()))
            .arg(judge.get_program())
            .args(judge.get_args());
        Ran::of(command.current_dir(workspace.path("")).env("JUDGE_CACHE_DIR", workspace.path("cache")))
    };
    without(libc::SYS_landlock_create_ruleset, "run sum.c")
        .exits(2)
        .says("no sandbox can start")
        .says("allow user namespaces");
    without(libc::SYS_landlock_create_ruleset, "doctor").exits(2).says("not tried");
    without(libc::SYS_unshare, "run sum.c").exits(0);
    without(libc::SYS_unshare, "run sum.c --sandbox namespaces").exits(2);
}
