//! A class of 36 on one problem: count the distinct numbers. Cold, unchanged, and with one program changed.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use crate::timing::{joined, median, numbers, peer, row, shell, time, write};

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
  source=$(ls class/$1/*); run="python3 $source"; verdict=AC
  case $source in *.cpp) g++ -O2 $source -o bin/$1; run=bin/$1;; esac
  for input in problems/distinct/*.in; do
    if ! timeout 1 $run <$input >bin/$1.out; then now=TLE
    elif cmp -s bin/$1.out ${input%.in}.ans; then now=AC
    else now=WA; fi
    [ $verdict = AC ] && verdict=$now
  done
  echo $1 $verdict
}
export -f one; mkdir -p bin; ls class | xargs -P2 -I{} bash -c 'one {}'
"#;
const GRADE: &str = "$JUDGE grade class -j2 --json";

/// The source's extension, its text and its verdict. No two are the same.
fn program(student: usize) -> (&'static str, String, &'static str) {
    let (body, verdict) = match student {
        0..24 => (RIGHT[student % RIGHT.len()], "AC"),
        24..28 => (WRONG, "WA"),
        28..30 => (SLOW, "TLE"),
        _ => {
            return (
                "py",
                format!(
                    "#!/usr/bin/env python3\nn{student} = input()\nprint(len(set(map(int, input().split()))))\n"
                ),
                "AC",
            );
        }
    };
    let text = format!(
        "#include <bits/stdc++.h>\nusing namespace std;\nint main() {{\n  ios::sync_with_stdio(false);\n  \
         int n, answer = 0;\n  cin >> n;\n  if (n < -{student}) return 1;\n  vector<int> a(n);\n  \
         for (int &x : a) cin >> x;\n  {body}\n  cout << answer << endl;\n}}\n"
    );
    ("cpp", text, verdict)
}

pub fn run(folder: &Path) {
    for test in 1..=20 {
        let count = if test > 16 { 200_000 - test } else { test * 50 };
        let values: Vec<_> = numbers(test, count * 5).take(count as usize).collect();
        let answer = format!("{}\n", values.iter().collect::<HashSet<_>>().len());
        let input = format!("{count}\n{}\n", joined(values, " "));
        for place in ["problems/distinct", "pisek/static_tests"] {
            write(folder, &format!("{place}/{test:02}.in"), &input);
        }
        write(folder, &format!("problems/distinct/{test:02}.ans"), answer);
    }
    let mut expected = BTreeMap::new();
    for student in 0..36 {
        let (extension, text, verdict) = program(student);
        write(folder, &format!("class/s{student:02}/distinct.{extension}"), &text);
        write(folder, &format!("pisek/s{student:02}.{extension}"), &text);
        expected.insert(format!("s{student:02}"), verdict.to_string());
    }

    let baseline = median(|| {
        let (time, output) = shell(folder, BASELINE);
        let verdicts = output.lines().filter_map(|line| line.split_once(' '));
        assert_eq!(
            verdicts.map(|(name, verdict)| (name.into(), verdict.into())).collect::<BTreeMap<_, _>>(),
            expected
        );
        time
    });
    let graded = |before: &str| {
        median(|| {
            shell(folder, before);
            let (time, output) = shell(folder, GRADE);
            assert_eq!(verdicts(&output), expected);
            time
        })
    };
    let cold = graded("rm -rf cache");
    let unchanged = graded("true");
    let changed = graded(&change("class/s01/distinct.cpp"));
    for (workload, ours) in
        [("Class, cold", cold), ("Class, unchanged", unchanged), ("Class, one changed", changed)]
    {
        row(workload, ours, "`xargs -P2` script", baseline);
    }

    if let Some(pisek) = peer("pisek") {
        write(folder, "pisek/config", pisek_config(&expected));
        let (folder, test) = (folder.join("pisek"), format!("{} --plain test -j2 -a -f", pisek.display()));
        row("Class, cold", cold, "pisek", time(&folder, "rm -rf .pisek build tests", &test));
        row("Class, unchanged", unchanged, "pisek", time(&folder, "true", &test));
        row("Class, one changed", changed, "pisek", time(&folder, &change("s01.cpp"), &test));
    }
}

/// A script that changes a program's code, and not only its comments.
fn change(path: &str) -> String {
    format!(r#"sed -i "s/n < -[0-9]*/n < -$RANDOM$((RANDOM % 1000))/; s/< -0*/< -1/" {path}"#)
}

fn verdicts(json: &str) -> BTreeMap<String, String> {
    let class: serde_json::Value = serde_json::from_str(json).expect("judge prints JSON");
    let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_string();
    let students = class["students"].as_array().into_iter().flatten();
    students.map(|student| (text(&student["name"]), text(&student["results"][0]["verdict"]))).collect()
}

/// pisek fails unless each program gets the verdict that is declared here.
fn pisek_config(expected: &BTreeMap<String, String>) -> String {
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
