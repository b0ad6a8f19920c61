//! The pages in a real browser, opened from files.

pub mod driver;

use serde_json::json;

use self::driver::{Browser, DESKTOP, PHONE};
use crate::support::{SUM_PY, Workspace, eventually};

/// A sample with a line that no phone can hold.
fn wide_sample() -> String {
    format!("{}\n", ["1000"; 60].join(" "))
}

/// With that sample, a short secret test that holds markup, and a long one.
fn with_three_tests() -> Workspace {
    let workspace = Workspace::with_sum("samples = ['1']\n");
    workspace.write("problems/sum/1.in", wide_sample()).write("problems/sum/1.ans", "60000\n");
    workspace.write("problems/sum/2.in", "20 22\n</script><img src=x>\n").write("problems/sum/2.ans", "42\n");
    workspace.write("problems/sum/3.in", "1 ".repeat(2048)).write("problems/sum/3.ans", "2048\n");
    workspace.write("class/student-01/sum.py", SUM_PY).write("class/student-02/sum.py", "print('<b>7')\n");
    workspace
}

#[test]
fn the_report_has_the_scoreboard_and_opens_any_test() {
    let workspace = with_three_tests();
    workspace.write("class/student-03/sum.c", "not C").write("class/student-04/notes.txt", "");
    let list = "id,name\nstudent-01,<img src=x>\nstudent-02,B\nstudent-03,C\nstudent-04,D\nstudent-05,E\n";
    workspace
        .write("list.csv", list)
        .judge("grade class --out out --class-list list.csv --scale 10")
        .exits(0);
    // The pages need nothing but the ledger.
    for folder in ["problems", "out/report"] {
        std::fs::remove_dir_all(workspace.path(folder)).unwrap();
    }
    workspace.judge("report out").exits(0);

    let browser = Browser::start();
    let opened = |selector: &str| {
        browser.click(selector);
        browser.wait_for("dialog[open]");
        browser.assert_fits("dialog pre");
        let shown =
            ["pre", "small"].map(|part| browser.texts(&format!("dialog figure:not([hidden]) {part}")));
        browser.click("dialog button");
        shown
    };
    for width in [DESKTOP, PHONE] {
        browser.open(&workspace.path("out/report.html"), width);
        browser.assert_fits(".scroll");
        assert_eq!(browser.texts("#scoreboard .name")[0], "<img src=x>");
        assert_eq!(browser.texts(".cells a"), ["100", "0", "Does not compile", "Not handed in"]);
        assert_eq!(browser.texts(".totals:last-child"), ["10", "0", "0", "0", "Absent"]);

        let secret = "20 22\n</script><img src=x>\n";
        assert_eq!(opened(".names [title='2'] button")[0], [secret, "42\n"]);
        assert_eq!(opened("[title='2: Wrong answer'] a")[0], [secret, "42\n", "<b>7\n"]);
        let [texts, notes] = opened(".tests tr:nth-child(3) button");
        assert_eq!((texts[0].len(), &*notes[0]), (1024, "the first 1 KiB of 4 KiB"));
        browser.back();
        assert_eq!(opened("[title='1: Accepted'] a")[1], ["", "", "accepted, and so not kept"]);
    }
}

#[test]
fn back_keeps_the_search_the_sort_the_page_and_the_focus() {
    let workspace = Workspace::with_sum("");
    workspace.write("problems/two/1.in", "1 2\n").write("problems/two/1.ans", "3\n");
    for number in 1..=130 {
        let class = if number <= 120 { "student" } else { "guest" };
        workspace.write(&format!("class/{class}-{number:03}/sum.py"), SUM_PY);
    }
    workspace.judge("grade class --out out").exits(0);
    let place = "[all('input')[0].value, all('[aria-sort]')[0]?.ariaSort, all('#scoreboard output')[0].value, \
        all('#scoreboard tbody th')[0].textContent, all('#problems details').map((fold) => fold.open), \
        document.activeElement.getAttribute('href')]";
    let wanted = |link| json!(["stud", "descending", "101–120 / 120", "student-020", [true, true], link]);

    for width in [DESKTOP, PHONE] {
        let browser = Browser::start();
        browser.open(&workspace.path("out/report.html"), width);
        browser.click("#problems details:last-of-type summary");
        browser.press("input", "stud");
        (0..2).for_each(|_| browser.click("[data-by=id] button"));
        browser.click("#scoreboard .pager button:last-child");
        let follow_and_return = |link: &str, go_back: &dyn Fn()| {
            let address = browser.value(&format!("all({link:?})[0].getAttribute('href')"));
            browser.click(link);
            browser.wait_for(".tests");
            go_back();
            browser.wait_for("#scoreboard");
            eventually("the same place", || browser.value(place) == wanted(address.clone()));
        };
        follow_and_return("#scoreboard tr:nth-child(3) .cells a", &|| browser.back());
        follow_and_return("#scoreboard tr:nth-child(4) .cells a", &|| browser.click("nav a"));
        browser.click("a[href='#problems']");
        follow_and_return(".heat tr:nth-child(9) .good a", &|| browser.back());
    }
}

#[test]
fn reasons_fit_a_phone_and_samples_scroll_and_can_be_copied() {
    let workspace = with_three_tests();
    workspace.write("problems/sum/statement.en.md", "Add the numbers.\n");
    workspace.judge("grade class --out out").exits(0);
    workspace.judge("statement").exits(0);
    let browser = Browser::start();
    for width in [DESKTOP, PHONE] {
        for page in ["statements/sum.en.html", "out/feedback/student-02.html", "out/report/student-2.html"] {
            browser.open(&workspace.path(page), width);
            browser.assert_fits(if page.starts_with("out") { ".tests td, .file" } else { ".file" });
            let is_one_scrolling_line =
                "((pre) => pre.scrollWidth > pre.clientWidth && pre.clientHeight < 60)(all('.file pre')[0])";
            assert_eq!(browser.value(is_one_scrolling_line), true, "{page} at {width}");
            assert_eq!(browser.copied_by(".file:nth-child(2) button"), "60000\n", "{page}");
            assert_eq!(browser.copied_by(".file button"), wide_sample(), "{page}");
        }
    }
}
