//! A Themis task's own checker.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::support::{Workspace, c};

fn task(checker: &str) -> Workspace {
    let mut settings = ZlibEncoder::new(Vec::new(), Compression::default());
    let xml = r#"<ExamInformation Name="SUM" InputFile="SUM.INP" OutputFile="SUM.OUT" UseStdIn="true"
        UseStdOut="true" EvaluatorName="C7External.dll" Mark="1" TimeLimit="5" MemoryLimit="256"/>"#;
    settings.write_all(xml.as_bytes()).unwrap();
    let workspace = Workspace::new();
    workspace.write("problems/SUM/Settings.cfg", settings.finish().unwrap());
    workspace.write("problems/SUM/Test01/SUM.INP", "1\n").write("problems/SUM/Test01/SUM.OUT", "1\n");
    workspace.write("problems/SUM/CheckSUM.c", c(checker));
    workspace
}

#[test]
fn the_checker_is_built_for_themis() {
    task("#ifdef THEMIS\nputs(\"1\");\n#else\nreturn 3;\n#endif").expect("SUM.py", super::ECHO, "AC", "");
}

#[test]
fn the_teacher_sees_what_a_failed_checker_said() {
    task(r#"fputs("no such file", stderr); return 3;"#).expect(
        "SUM.py",
        super::ECHO,
        "ERROR",
        "no such file",
    );
}
