//! Groups, their rules and their dependencies.

use crate::support::{Workspace, column};

fn echo_problem(settings: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("problems/echo/problem.toml", settings);
    for name in ["a-1", "a-2", "b-1", "b-2", "c-1", "c-2"] {
        workspace
            .write(&format!("problems/echo/{name}.in"), name)
            .write(&format!("problems/echo/{name}.ans"), name);
    }
    workspace
}

#[test]
fn without_groups_each_test_has_an_equal_share() {
    let result = echo_problem("").expect("echo.py", "print(input().replace('b', 'x'))", "WA", "test b-1");
    assert_eq!(result["score"], 66.666667);
}

#[test]
fn a_failed_group_skips_those_that_depend_on_it_with_any_number_of_jobs() {
    let workspace = echo_problem(
        "groups = [{ name = 'a', points = 20, rule = 'sum' }, { name = 'b', points = 30 },
                   { name = 'c', points = 50, depends = ['a'] }]",
    );
    workspace.write("echo.py", "name = input()\nassert name != 'a-2'\nprint(name)");
    for jobs in [1, 8] {
        let result = workspace.json(&format!("run echo.py --fresh -j{jobs}"), 1);
        assert_eq!(column(&result["tests"], "/verdict"), "AC RE AC AC SKIPPED SKIPPED");
        assert_eq!(column(&result["groups"], "/score"), "10 30 0");
        assert_eq!((&result["verdict"], &result["score"]), (&"RE".into(), &40.0.into()));
    }
}
