//! `judge export`, the readers of DMOJ and CMS, the paper, and the setter's further checks.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{SUM_PY, Workspace, column, repository, zip};

/// The losses after which a program may earn other points.
const LOSSES_OF_POINTS: [&str; 5] =
    ["all or nothing", "no longer depends", "a program gets 100", "may earn points", "now stops"];
const LOSSES_OF_FILES: [&str; 2] = ["the named files", "must use the named"];

/// Each solution's score, by its name.
fn scores(workspace: &Workspace, id: &str, options: &str) -> BTreeMap<String, f64> {
    let graded = workspace.json(&format!("grade class-{id} {options}"), 0);
    let score =
        |student: &Value| (student["name"].as_str().unwrap().into(), student["total"].as_f64().unwrap());
    graded["students"].as_array().unwrap().iter().map(score).collect()
}

/// Exports the problem to each format, and grades its solutions on what is read back.
fn survives_export(id: &str) {
    let workspace = Workspace::new();
    workspace
        .copy(&format!("problems/{id}"))
        .copy("problems/common")
        .copy(&format!("testdata/cases/{id}/tests.lock"));
    // Polygon's package has every solution as one file, which a student could hand in.
    workspace.json(&format!("export {id} --to polygon --out solutions"), 0);
    for file in std::fs::read_dir(workspace.path(&format!("solutions/{id}/solutions"))).unwrap() {
        let (path, labels) = (file.unwrap().path(), workspace.read(&format!("solutions/{id}/problem.xml")));
        let name = path.file_name().unwrap().to_str().unwrap();
        // A slow solution would cost a time limit for each test and format, and its score may depend on the load.
        let is_slow = ["time-limit-exceeded", "memory-limit-exceeded"]
            .iter()
            .any(|tag| labels.contains(&format!("{tag}\"><source path=\"solutions/{name}")));
        if !is_slow {
            workspace.write(
                &format!("class-{id}/{}.{}", name.replace('.', "-"), path.extension().unwrap().display()),
                std::fs::read(&path).unwrap(),
            );
        }
    }
    let wanted = scores(&workspace, id, &format!("-p {id}"));
    assert!(wanted.values().any(|&score| score == 100.0) && wanted.values().any(|&score| score < 100.0));
    for (index, format) in
        ["themis", "icpc", "icpc --icpc 2025-09", "polygon", "dmoj", "cms"].into_iter().enumerate()
    {
        let ran = workspace.judge(&format!("export {id} --to {format} --out out-{index} --json"));
        if id == "lamp-search" && ["themis", "dmoj", "cms"].contains(&format) {
            ran.exits(2).says("export it to icpc or polygon");
            continue;
        }
        let losses = ran.exits(0).json()["problems"][0]["losses"].to_string();
        let has_lost = |kinds: &[&str]| kinds.iter().any(|kind| losses.contains(kind));
        let mut options = format!("--problems out-{index}");
        if has_lost(&LOSSES_OF_FILES) {
            // The files are given back, so that the rest of the export can be compared.
            let (folder, settings) = (
                std::fs::read_dir(workspace.path(&format!("out-{index}"))).unwrap(),
                workspace.read(&format!("problems/{id}/problem.toml")),
            );
            let folder = folder.flatten().find(|entry| entry.path().is_dir()).unwrap().path();
            let io = settings
                .lines()
                .filter(|line| ["input =", "output =", "io ="].iter().any(|key| line.starts_with(key)));
            std::fs::write(folder.join("problem.toml"), io.collect::<Vec<_>>().join("\n")).unwrap();
            options += if settings.contains("io = \"either\"") { "" } else { " --io files" };
        }
        for ((name, wanted), found) in wanted.iter().zip(scores(&workspace, id, &options).into_values()) {
            let is_same = (found - wanted).abs() < 0.001;
            // A loss gives points away, and never takes any.
            assert!(
                is_same || has_lost(&LOSSES_OF_POINTS) && found > *wanted,
                "{format}: {name} gets {found}, not {wanted}; {losses}"
            );
        }
    }
}

macro_rules! survive_export {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            survives_export(&stringify!($name).replace('_', "-"));
        })*

        #[test]
        fn every_bundled_problem_is_exported_here() {
            let folders = std::fs::read_dir(repository().join("problems")).unwrap().flatten();
            let problems = folders.filter(|folder| folder.path().join("problem.toml").exists());
            assert_eq!(problems.count(), [$(stringify!($name)),*].len());
        }
    };
}
survive_export!(cylinder fifteen fifteen_parity fifteen_shortest hanoi hanoi_count lamp_search lamps party puzzle31 torus);

#[test]
fn a_checker_in_cpp_is_adapted_from_each_protocol() {
    // Each gives half for the answer's opposite.
    let share = "(found == 3 ? 1 : found == -3 ? 0.5 : 0)";
    for (protocol, body) in [
        (
            "kattis",
            format!(
                "cin >> found; double s = {share}; ofstream(string(v[3]) + \"/score_multiplier.txt\") << s; return s ? 42 : 43;"
            ),
        ),
        ("cms", format!("ifstream(v[3]) >> found; cout << {share};")),
        (
            "testlib",
            format!(
                "ifstream(v[2]) >> found; double s = {share}; cerr << \"points \" << s; /* quitp */ return s == 1 ? 0 : s ? 7 : 1;"
            ),
        ),
    ] {
        let workspace = Workspace::with_sum(&format!(
            "checker = {{ program = 'c.cpp', protocol = '{protocol}' }}\n[[groups]]\nname = 'g'\npoints = 100\nrule = 'min'\ntests = ['*']"
        ));
        let head = "#include <fstream>\n#include <iostream>\nusing namespace std;\nint main(int, char **v) { int found = 0;";
        workspace.write("problems/sum/c.cpp", format!("{head} {body} }}"));
        workspace
            .write("class-sum/a.py", SUM_PY)
            .write("class-sum/b.py", "print(-3)")
            .write("class-sum/c.py", "print(4)");
        for format in ["themis", "icpc", "polygon", "cms"] {
            workspace.json(&format!("export sum --to {format} --out {format}"), 0);
            let found: Vec<_> =
                scores(&workspace, "sum", &format!("--problems {format}")).into_values().collect();
            assert_eq!(found, [100.0, 50.0, 0.0], "{protocol} to {format}");
        }
    }
}

#[test]
fn a_checker_that_cannot_be_adapted_is_refused_with_the_reason() {
    let workspace = Workspace::with_sum("");
    workspace.write("problems/sum/checker.py", "exit(42)");
    workspace.judge("export sum --to cms --out out").exits(2).says("checker.py speaks another protocol");
    assert!(!workspace.path("out").exists());
    workspace.judge("export sum --to icpc --out out").exits(0);
}

#[test]
fn only_an_untouched_export_is_replaced() {
    let workspace = Workspace::with_sum("");
    for out in ["out", "out", "sum.zip", "sum.zip"] {
        workspace.judge(&format!("export sum --to dmoj --out {out}")).exits(0);
    }
    workspace.write("sum.py", SUM_PY).judge("run sum.py --problems sum.zip").exits(0);
    workspace.write("out/sum/1.in", "mine").write("other.zip", zip(&[("a", "b")]));
    workspace
        .judge("export sum --to dmoj --out out")
        .exits(2)
        .says("out/sum/1.in was not written by an export");
    workspace.judge("export sum --to dmoj --out other.zip").exits(2).says("other.zip was not written");
    workspace.judge("export sum --to themis --out problems").exits(2).says("was not written");
    assert_eq!(workspace.read("out/sum/1.in"), "mine");
}

#[test]
fn the_exported_validator_accepts_the_exported_inputs_and_only_strict_spacing() {
    let workspace = Workspace::new();
    let spec = "line n in 2..6, x in 0.5..2.5, t in 01:00..02:00, big in 1..10^30\ntree n, w in 1..9\nline a[n] in 1..50 sorted distinct\n\
                grid g[2][n] of \".#\" once \"S\"\nline k in 1..sum(a)\nline list[0..3] in 1..n until -1\nrepeat n: one of:\n    \
                line 1, i in 1..n\n    line \"ASK\", s[1..3] of \"ab\", c in {UP, DOWN}\ngraph n, n - 1 directed acyclic simple\n";
    workspace.write("problems/p/input.spec", spec).write("problems/p/solutions/accepted/p.py", "print(1)");
    let valid = "2 1.5 01:30 7\n1 2 5\n3 4\nS.\n.#\n7\n-1\n1 2\nASK ab UP\n2 1\n";
    workspace.write("problems/p/tests/loose.in", valid.replace(' ', "  ").replace("7\n", "7 \n\n"));
    workspace.json("export p --to icpc --out out", 0);
    workspace.judge("verify out/p").exits(0);
    let validator = workspace.path("validator");
    assert!(
        Command::new("g++")
            .arg(workspace.path("out/p/input_validators/validator.cpp"))
            .arg("-o")
            .arg(&validator)
            .status()
            .unwrap()
            .success()
    );
    let status = |input: &str| {
        let mut child = Command::new(&validator).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait().unwrap().code()
    };
    assert_eq!(status(valid), Some(42));
    let changes = [
        ("3 4", "3  4"),
        ("3 4", "4 3"),
        ("S.", ".."),
        ("\n7\n", "\n8\n"),
        ("1 2 5", "1 1 5"),
        ("1.5", "2.55"),
        ("01:30", "1:30"),
        ("UP", "UP "),
        ("2 1\n", "2 1"),
        ("ab ", "ac "),
        ("-1\n", "-1\r\n"),
        ("2 1\n", "2 1\n5\n"),
    ];
    for (old, new) in changes {
        assert_eq!(status(&valid.replace(old, new)), Some(43), "{new:?}");
    }
}

#[test]
fn dmoj_s_batches_dependencies_and_archive_are_obeyed() {
    let workspace = Workspace::new();
    let cases = "archive: d.zip\ntest_cases:\n- {in: 1.in, out: 1.out, points: 0}\n- {in: 2.in, out: 2.out, points: 10}\n\
                 - {points: 20, batched: [{in: 1.in, out: 1.out}, {in: 2.in, out: 2.out}]}\n\
                 - {points: 70, dependencies: [1], batched: [{in: 3.in, out: 3.out}]}\n";
    let files =
        [("1.in", "1 2"), ("1.out", "3"), ("2.in", "5 5"), ("2.out", "10"), ("3.in", "2 1"), ("3.out", "3")];
    workspace.write("problems/sum/init.yml", cases).write("problems/sum/d.zip", zip(&files));
    workspace
        .write("class-sum/a.py", format!("print()\n{SUM_PY}"))
        .write("class-sum/b.py", "print(3)")
        .write("class-sum/c.py", "print(10)");
    assert_eq!(scores(&workspace, "sum", "").into_values().collect::<Vec<_>>(), [100.0, 0.0, 0.0]);
    for (key, named) in [
        ("checker: linecount", "`checker: linecount` is not supported"),
        ("custom_judge: j.py", "`custom_judge`"),
        ("archive2: x", "archive2"),
    ] {
        workspace
            .write("problems/sum/init.yml", format!("{key}\n{cases}"))
            .judge("run class-sum/a.py -p sum")
            .exits(2)
            .says(named);
    }
    workspace.write("problems/sum/init.yml", "test_cases: [{in: ../../class-sum/a.py, out: x}]");
    workspace.judge("run class-sum/a.py -p sum").exits(2).says("outside the problem's folder");
}

#[test]
fn cms_s_subtasks_come_from_gen_and_its_public_tests_stay_secret() {
    let workspace = Workspace::new();
    workspace.write(
        "problems/sum/task.yaml",
        "name: sum\ntime_limit: 1\nmemory_limit: 64\ninfile: ''\noutfile: ''\npublic_testcases: all\n",
    );
    workspace.write("problems/sum/gen/GEN", "#ST: 30\n#COPY: a\n\n# comment\n#ST: 70\n1 2\n3 # four\n");
    for (number, (input, answer)) in [("1 2", "3"), ("2 1", "3"), ("5 5", "10")].into_iter().enumerate() {
        workspace
            .write(&format!("problems/sum/input/input{number}.txt"), input)
            .write(&format!("problems/sum/output/output{number}.txt"), answer);
    }
    let graded = workspace.write("class/a.py", "print(3)").json("grade class", 0);
    assert_eq!(column(&graded["students"], "/total"), "30");
    assert_eq!(column(&graded["problems"][0]["tests"], "/sample"), "false false false");
    workspace
        .write("problems/sum/check/checker", "")
        .judge("run class/a.py -p sum")
        .exits(2)
        .says("compiled checker without its source");
}

#[test]
fn the_paper_has_the_overview_the_subtasks_and_the_samples_in_any_language() {
    let workspace = Workspace::with_sum(
        "samples = ['1']\n[[groups]]\nname = 'small'\npoints = 40\ntests = ['*']\nconstraints = 'a <= 5'",
    );
    workspace
        .write("problems/sum/input.spec", "line a in 1..9, b in 1..9")
        .write("problems/sum/statement.fr.md", "# Somme\nCalculez $a+b$.");
    workspace
        .judge("statement --paper --language fr --title <Bac>")
        .exits(0)
        .says("statements/paper.fr.html");
    let paper = workspace.read("statements/paper.fr.html");
    for part in [
        "&#60;Bac&#62;",
        "<td>sum.*<td>1 s<td>256 MiB",
        "Calculez",
        "<td>small</td><td>40</td><td>a ≤ 5;",
        "1 2\n",
    ] {
        assert!(paper.contains(part), "no {part} in {paper}");
    }
    workspace.judge("statement").exits(0).says("sum.fr.html");
    workspace.judge("statement --paper --lang vi").exits(0).says("statement.vi.md");
}

#[test]
fn verify_takes_chosen_solutions_and_holds_them_to_their_groups() {
    let groups = "[[groups]]\nname = 'a'\npoints = 40\ntests = ['1']\n[[groups]]\nname = 'b'\npoints = 60\ntests = ['2']\n";
    let workspace = Workspace::with_sum(&format!(
        "{groups}[verdicts]\n'partially_accepted/three.py' = {{ a = 'AC', b = 'tle|RE' }}"
    ));
    workspace.write("problems/sum/2.in", "5 5\n").write("problems/sum/solutions/accepted/sum.py", SUM_PY);
    workspace.write("problems/sum/solutions/partially_accepted/three.py", "print(3)");
    workspace.judge("verify").exits(1).says("should get TLE | RE in group b, but gets WA").says("2/2");
    assert_eq!(
        workspace.json("verify -s sum.py", 0)["problems"][0]["solutions"].as_array().unwrap().len(),
        1
    );
    workspace.judge("verify -s thre.py").exits(2).says("three.py");
}

#[test]
fn verify_tries_the_problem_s_own_invalid_inputs_and_outputs() {
    let workspace = Workspace::with_sum("generate = []");
    workspace
        .write("problems/sum/input.spec", "line a in 1..9, b in 1..9")
        .write("problems/sum/solutions/accepted/sum.py", SUM_PY);
    for (name, text) in [
        ("invalid_input/zero.in", "0 1"),
        ("valid_output/1.spaced.out", " 3 "),
        ("invalid_output/own.in", "2 2"),
        ("invalid_output/own.out", "5"),
    ] {
        workspace.write(&format!("problems/sum/{name}"), text);
    }
    workspace.judge("verify").exits(0);
    for (name, text) in [
        ("invalid_input/zero.in", "1 1"),
        ("valid_output/1.spaced.out", "4"),
        ("invalid_output/own.out", "4"),
        ("valid_output/lone.out", ""),
    ] {
        workspace.write(&format!("problems/sum/{name}"), text);
    }
    let ran = workspace
        .judge("verify")
        .exits(1)
        .says("zero.in should be rejected")
        .says("spaced.out should be accepted");
    ran.says("own.out should be rejected").says("lone.out has no input");
}
