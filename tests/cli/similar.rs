//! The copying check.

use serde_json::Value;

use crate::support::{SUM_PY, Workspace, column, repository, zip};

/// A program of the model-labelled set.
struct Labelled {
    file: String,
    origin: String,
    text: String,
}

fn labelled(task: &str) -> Vec<Labelled> {
    let bundle =
        std::fs::read_to_string(repository().join(format!("testdata/similarity/{task}.txt"))).unwrap();
    let program = |part: &str| {
        let (header, text) = part.split_once('\n').unwrap();
        let header: Vec<_> = header.split(' ').collect();
        Labelled { file: header[0].into(), origin: header[1].into(), text: text.into() }
    };
    bundle.split("==== ").skip(1).map(program).collect()
}

/// Random statements, which no other seed shares. `names` are the letters of its variables.
fn statements(seed: usize, count: usize, names: &str) -> String {
    let mut state = seed as u64;
    let mut pick = |choices: &str| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        choices.as_bytes()[(state >> 33) as usize % choices.len()] as char
    };
    let mut statement = |_| {
        let terms: String = (0..4).flat_map(|_| [pick(names), ' ', pick("+-*%&|^<>"), ' ']).collect();
        format!("{} = {terms}1;\n", pick(names))
    };
    (0..count).map(&mut statement).collect()
}

/// `student-00` and so on hand in these programs for `sum`.
fn class(extension: &str, programs: impl IntoIterator<Item = String>) -> Workspace {
    let workspace = Workspace::with_sum("");
    for (number, program) in programs.into_iter().enumerate() {
        workspace.write(&format!("class/student-{number:02}/sum.{extension}"), program);
    }
    workspace
}

fn pairs(workspace: &Workspace) -> Vec<Value> {
    workspace.json("similar class", 0)["problems"][0]["pairs"].as_array().unwrap().clone()
}

fn students(pair: &Value) -> [usize; 2] {
    [0, 1].map(|side| pair["students"][side].as_str().unwrap()["student-".len()..].parse().unwrap())
}

#[test]
fn precision_and_recall_keep_their_floor() {
    for (tasks, least_recall) in [(&["primes"][..], 1.0), (&["maze", "meetings"], 0.75)] {
        let (mut listed, mut right, mut copied) = (0, 0, 0);
        for task in tasks {
            let (workspace, programs) = (Workspace::with_sum(""), labelled(task));
            for (index, program) in programs.iter().enumerate() {
                workspace.write(&format!("class/{}", program.file.replace('.', "/sum.")), &program.text);
                copied += programs[..index].iter().filter(|other| other.origin == program.origin).count();
            }
            for [first, second] in pairs(&workspace).iter().map(students) {
                listed += 1;
                right += usize::from(programs[first - 1].origin == programs[second - 1].origin);
            }
        }
        let figures = format!("{tasks:?}: {right} right of {listed} listed, and {copied} copied");
        println!("{figures}");
        assert!(right as f64 >= 0.9 * listed as f64, "{figures}");
        assert!(right as f64 >= least_recall * copied as f64, "{figures}");
    }
}

#[test]
fn names_comments_and_layout_hide_nothing_in_any_language() {
    let c = "/* if (x) \" */ // while '\n";
    let pascal = "{ if x ' } (* while *) // do\n";
    let others = [("py", "# if x '\n\"\"\"while\nx\"\"\"\n"), ("pas", pascal), ("rb", "# if x '\n")];
    for (extension, comment) in
        ["c", "cpp", "java", "rs", "go", "js"].map(|name| (name, c)).into_iter().chain(others)
    {
        let copy = statements(1, 20, "wxyz").replace(' ', "").replace('\n', &format!("\r\n\n{comment}"));
        let workspace = class(extension, [statements(1, 20, "abcd"), statements(2, 20, "abcd"), copy]);
        if extension == "rb" {
            workspace.write(
                "judge.toml",
                "[languages.ruby]\nextensions = [\"rb\"]\ntool = \"ruby\"\nrun = [\"{tool}\", \"{source}\"]\n",
            );
        }
        let pairs = pairs(&workspace);
        assert_eq!(pairs.iter().map(students).collect::<Vec<_>>(), [[0, 2]], "{extension}");
        assert_eq!(pairs[0]["similarity"], 1.0, "{extension}");
    }
}

#[test]
fn pascal_is_blind_to_case() {
    let program = labelled("maze").remove(9).text;
    assert_eq!(pairs(&class("pas", [program.to_uppercase(), program]))[0]["similarity"], 1.0);
}

#[test]
fn reordered_parts_are_matched_with_their_lines() {
    let [first, second] = [1, 2].map(|seed| statements(seed, 10, "abcd"));
    let pairs = pairs(&class("c", [format!("{first}{second}"), format!("{second}{first}")]));
    let lines = ["/0/first", "/0/last", "/1/first", "/1/last"].map(|end| column(&pairs[0]["passages"], end));
    assert_eq!(lines, ["1 11", "10 20", "11 1", "20 10"]);
}

#[test]
fn a_ring_stands_out_of_a_class_that_shares_a_long_template() {
    for ring in [0, 3, 6] {
        let own = |student| statements(if student < ring { 0 } else { student }, 15, "abcd");
        let pairs = pairs(&class("c", (0..30).map(|student| statements(99, 100, "abcd") + &own(student))));
        assert_eq!(pairs.len(), (0..ring).sum::<usize>());
        assert!(pairs.iter().flat_map(students).all(|student| student < ring));
    }
}

#[test]
fn tiny_programs_are_not_flagged() {
    let workspace = class("py", [SUM_PY, SUM_PY, "", "'"].map(String::from));
    workspace.judge("similar class").exits(0).says("sum: no pair alike among");
}

#[test]
fn a_large_ring_is_bounded_and_hides_no_other_pair() {
    let program = |student| match student {
        0..150 => statements(0, 40, "abcd"),
        998.. => statements(1, 20, "abcd") + &statements(student, 5, "abcd"),
        _ => statements(student, 20, "abcd"),
    };
    let workspace = class("c", (0..1000).map(program));
    let pairs = pairs(&workspace);
    assert!((150..=500).contains(&pairs.len()), "{} pairs", pairs.len());
    assert_eq!(students(pairs.last().unwrap()), [998, 999]);
    assert_eq!(workspace.judge("similar class -j 1").stdout, workspace.judge("similar class -j 3").stdout);
}

#[test]
fn a_pair_is_shown_side_by_side_harmlessly_and_as_evidence() {
    let program = statements(1, 20, "abcd").replacen('\n', " // \x1b[2J\n", 1);
    let workspace = Workspace::with_sum("");
    workspace.write("class.zip", zip(&[("student-01/sum.c", &program), ("student-02/sum.c", &program)]));
    let ran = workspace.judge("similar class.zip -p sum").exits(0).says("100%   student-01  student-02");
    let ran = ran.says("never changes a mark").says("|    1 ").says(r"\x1b[2J");
    assert!(!ran.stdout.contains('\x1b'));
    assert!(!workspace.judge("similar class.zip --show 0").exits(0).stdout.contains('|'));
}

#[test]
fn a_class_or_problem_that_is_not_there_is_an_error() {
    let workspace = class("py", [SUM_PY.into()]);
    workspace.judge("similar nowhere").exits(2).says("neither a folder nor a zip");
    workspace.judge("similar class -p sun").exits(2).says("sum");
}

#[test]
fn identical_files_come_first_and_are_called_so() {
    let renamed = (0..12).map(|student| format!("// {student}\n{}", statements(1, 60, "wxyz")));
    let others = (2..30).map(|seed| statements(seed, 20, "abcd"));
    let twin = || [statements(1, 60, "abcd")];
    let workspace = class("c", twin().into_iter().chain(renamed).chain(others).chain(twin()));
    let pairs = pairs(&workspace);
    assert_eq!(students(&pairs[0]), [0, 41]);
    assert!(column(&pairs.into(), "/identical").starts_with("true false"));
    workspace.judge("similar class").exits(0).says("student-00  student-41  identical");
}
