//! task-maker-rust, which is not on PyPI, and so is timed only if `BENCH_TASK_MAKER` names its binary.

use std::path::Path;

use serde_json::Value;

use crate::timing::{Cost, checked, shell, write};

const SETTINGS: &str = "name: task\ntitle: Task\ntime_limit: 1\nmemory_limit: 256\ninfile: ''\noutfile: ''\n";

pub struct Task<'a> {
    folder: &'a Path,
    binary: String,
    /// How many of its solutions must get full marks.
    right: usize,
}

impl<'a> Task<'a> {
    /// Writes `folder/task` with the tests in `folder/tests`. Its solutions go into `task/sol`.
    pub fn write(folder: &'a Path, tests: &str, right: usize) -> Option<Self> {
        let binary = std::env::var("BENCH_TASK_MAKER").ok()?;
        write(folder, "task/task.yaml", SETTINGS);
        let copy = format!(
            "mkdir task/input task/output task/sol; n=0
             for input in {tests}/*.in; do
               cp $input task/input/input$n.txt; cp ${{input%.in}}.[ao]?? task/output/output$n.txt; n=$((n + 1))
             done"
        );
        shell(folder, &copy);
        Some(Self { folder, binary, right })
    }

    pub fn command(&self, options: &str) -> String {
        format!("{} -t task --ui json --num-cores 2 --store-dir store --no-statement {options}", self.binary)
    }

    pub fn timed(&self, before: &str, options: &str) -> Cost {
        checked(self.folder, before, &self.command(options), |output| {
            let events = output.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
            assert_eq!(events.filter(|event| event["IOITaskScore"]["score"] == 100.0).count(), self.right);
        })
    }
}
