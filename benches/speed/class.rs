//! A class of 36 on one problem: count the distinct numbers. Cold, unchanged, and with one program changed.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use crate::peers::peer;
use crate::task_maker::Task;
use crate::timing::{Cost, checked, joined, lone_row, numbers, row, shell, time, write};

const RIGHT: [&str; 4] = [
    "sort(a.begin(), a.end()); answer = unique(a.begin(), a.end()) - a.begin();",
    "vector<bool> seen(1000001); for (int x : a) answer += !seen[x], seen[x] = true;",
    "priority_queue<int> q(a.begin(), a.end()); for (int x = 0; !q.empty(); q.pop()) answer += q.top() != x, x = q.top();",
    "unordered_set<int> seen; for (int x : a) seen.insert(x); answer = seen.size();",
];
const WRONG: &str = "sort(a.begin(), a.end()); for (int i = 1; i < n; i++) answer += a[i] != a[i - 1];";
const SLOW: &str = "for (int i = 0; i < n; i++) { int earlier = 0; for (int j = 0; j < i; j++) \
                    earlier += a[j] % (a[i] + 1) == a[i] && a[j] == a[i]; answer += !earlier; }";

/// What a teacher would script: no sandbox, and two at a time.
const BASELINE: &str = r#"
one() {
  source=$(ls class/$1/*); run=bin/$1/program; verdict=AC; mkdir -p bin/$1
  case $source in
    *.cpp) g++ -O2 $source -o $run;;
    *.pas) fpc -O2 -FEbin/$1 -o$run $source >/dev/null;;
    *.java) javac -d bin/$1 $source; run="java -XX:-UsePerfData -cp bin/$1 Main";;
    *.py) run="python3 $source";;
  esac
  for input in problems/distinct/*.in; do
    if ! timeout 1 $run <$input >bin/$1.out; then now=TLE
    elif cmp -s bin/$1.out ${input%.in}.ans; then now=AC
    else now=WA; fi
    [ $verdict = AC ] && verdict=$now
  done
  echo $1 $verdict
}
export -f one; ls class | xargs -P2 -I{} bash -c 'one {}'
"#;
pub const SCRIPT: &str = "`xargs -P2` script";
pub const COLD: &str = "rm -rf cache";

/// The verdict that each student must get.
#[derive(Default)]
pub struct Class(BTreeMap<String, &'static str>);

/// The source's extension, its text and its verdict. No two are the same.
pub fn program(student: usize) -> (&'static str, String, &'static str) {
    if student < 30 {
        return cpp_program(student);
    }
    let text =
        format!("#!/usr/bin/env python3\nn{student} = input()\nprint(len(set(map(int, input().split()))))\n");
    ("py", text, "AC")
}

/// Of every 30, four are wrong and two too slow.
pub fn cpp_program(student: usize) -> (&'static str, String, &'static str) {
    let (body, verdict) = match student % 30 {
        0..24 => (RIGHT[student % RIGHT.len()], "AC"),
        24..28 => (WRONG, "WA"),
        _ => (SLOW, "TLE"),
    };
    let text = format!(
        "#include <bits/stdc++.h>\nusing namespace std;\nint main() {{\n  ios::sync_with_stdio(false);\n  \
         int n, answer = 0;\n  cin >> n;\n  if (n < -{student}) return 1;\n  vector<int> a(n);\n  \
         for (int &x : a) cin >> x;\n  {body}\n  cout << answer << endl;\n}}\n"
    );
    ("cpp", text, verdict)
}

impl Class {
    /// Writes the problem, and so many students' programs.
    pub fn write(
        folder: &Path,
        students: usize,
        program: impl Fn(usize) -> (&'static str, String, &'static str),
    ) -> Self {
        for test in 1..=20 {
            let count = if test > 16 { 200_000 - test } else { test * 50 };
            let values: Vec<_> = numbers(test, count * 5).take(count as usize).collect();
            let answer = format!("{}\n", values.iter().collect::<HashSet<_>>().len());
            let input = format!("{count}\n{}\n", joined(values, " "));
            write(folder, &format!("problems/distinct/{test:02}.in"), input);
            write(folder, &format!("problems/distinct/{test:02}.ans"), answer);
        }
        let mut class = Self::default();
        for student in 0..students {
            let (extension, text, verdict) = program(student);
            write(folder, &format!("class/s{student:02}/distinct.{extension}"), text);
            class.0.insert(format!("s{student:02}"), verdict);
        }
        class
    }

    /// For a grader that prints a line for each student, with the verdict after the name.
    pub fn check(&self, output: &str) {
        let verdict_in = |line: &str| {
            let mut words = line.split(|c: char| !c.is_alphanumeric());
            let student = words.find(|word| self.0.contains_key(*word))?.to_owned();
            Some((
                student,
                words.find_map(|word| ["AC", "WA", "TLE"].into_iter().find(|known| *known == word))?,
            ))
        };
        assert_eq!(output.lines().filter_map(verdict_in).collect::<BTreeMap<_, _>>(), self.0, "{output}");
    }

    fn timed(&self, folder: &Path, before: &str, script: &str) -> Cost {
        checked(folder, before, script, |output| self.check(output))
    }

    pub fn graded(&self, folder: &Path, before: &str, options: &str) -> Cost {
        self.timed(folder, before, &format!("$JUDGE grade class {options}"))
    }

    pub fn scripted(&self, folder: &Path) -> Cost {
        self.timed(folder, "rm -rf bin", BASELINE)
    }

    /// The class as the submissions of an ICPC package.
    fn package(&self, folder: &Path, name: &str, settings: &str) -> PathBuf {
        let mut script =
            format!("mkdir -p {name}/distinct/data; cp -r problems/distinct {name}/distinct/data/secret");
        for (student, verdict) in &self.0 {
            let label = match *verdict {
                "AC" => "accepted",
                "WA" => "wrong_answer",
                _ => "time_limit_exceeded",
            };
            let place = format!("{name}/distinct/submissions/{label}");
            script += &format!(
                "\nmkdir -p {place}; for f in class/{student}/*; do cp $f {place}/{student}.${{f##*.}}; done"
            );
        }
        shell(folder, &script);
        write(folder, &format!("{name}/distinct/problem.yaml"), format!("name: distinct\n{settings}"));
        folder.join(name).join("distinct")
    }
}

pub fn run(folder: &Path) {
    let class = Class::write(folder, 36, program);
    let (script, cold) = (class.scripted(folder), class.graded(folder, COLD, "-j2"));
    row("Class, cold", cold, SCRIPT, script);
    let unchanged = class.graded(folder, "true", "-j2");
    let changed = class.graded(folder, &change("class/s01/distinct.cpp"), "-j2");

    if let Some(task) = Task::write(folder, "problems/distinct", 30) {
        shell(folder, "for f in class/*/*; do cp $f task/sol/$(cut -d/ -f2 <<<$f).${f##*.}; done");
        row("Class, cold", cold, "task-maker", task.timed("rm -rf store", ""));
        row("Class, unchanged", unchanged, "task-maker", task.timed("true", ""));
        row("Class, one program changed", changed, "task-maker", task.timed(&change("task/sol/s01.cpp"), ""));
    }
    if let Some(verifyproblem) = peer("verifyproblem") {
        let package = class.package(folder, "problemtools", "");
        write(&package, "data/testdata.yaml", "on_reject: continue");
        let test = format!("{verifyproblem} . -p submissions -j2 -t 1");
        row("Class, cold", cold, "problemtools", class.timed(&package, "true", &test));
    }
    if let Some(bt) = peer("bt") {
        let settings = "problem_format_version: 2025-09\nuuid: 8ee7605a-26db-897d-15c8-b72d4e1bfcbb\nlimits: {time_limit: 1}";
        let package = class.package(folder, "bapctools", settings);
        // It exits with 1 because it frowns on `bits/stdc++.h`.
        let test = format!("TMPDIR=$PWD/../tmp {bt} run -j2 -aa -G -B 2>&1 || true");
        row("Class, cold", cold, "BAPCtools", class.timed(&package, "rm -rf ../tmp; mkdir ../tmp", &test));
    }
    let Some(pisek) = peer("pisek") else {
        lone_row("Class, unchanged", unchanged);
        return lone_row("Class, one program changed", changed);
    };
    write(folder, "pisek/config", pisek_config(&class.0));
    shell(
        folder,
        "mkdir pisek/static_tests; cp problems/distinct/*.in pisek/static_tests
         for f in class/*/*; do cp $f pisek/$(cut -d/ -f2 <<<$f).${f##*.}; done",
    );
    let (folder, test) = (folder.join("pisek"), format!("{pisek} --plain test -j2 -a -f"));
    row("Class, cold", cold, "pisek", time(&folder, "rm -rf .pisek build tests", &test));
    row("Class, unchanged", unchanged, "pisek", time(&folder, "true", &test));
    row("Class, one program changed", changed, "pisek", time(&folder, &change("s01.cpp"), &test));
}

/// A script that changes a program's code, and not only its comments.
fn change(path: &str) -> String {
    format!(r#"sed -i "s/n < -[0-9]*/n < -$RANDOM$((RANDOM % 1000))/; s/< -0*/< -1/" {path}"#)
}

/// pisek fails unless each program gets the verdict that is declared here.
fn pisek_config(expected: &BTreeMap<String, &str>) -> String {
    let mut config = String::from(
        "[task]\nversion=v3\n[tests]\nstatic_subdir=static_tests\nin_gen=\nout_check=tokens\n\
         has_sample_test=no\n[test01]\npoints=1\nin_globs=*.in\n[run_solution]\ntime_limit=1\n",
    );
    for (name, verdict) in expected {
        let (primary, result) = (
            if name == "s00" { "yes" } else { "no" },
            verdict.replace("AC", "1").replace("LE", "").replace('A', ""),
        );
        config += &format!("[solution_{name}]\nprimary={primary}\ntests=1{result}\n");
    }
    config
}
