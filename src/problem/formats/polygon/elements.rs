//! The elements of `problem.xml`, and which of them are understood.

use roxmltree::Node;

use crate::base::message::{Message, msg};

pub const PERCENT: &str = "treat-points-from-checker-as-percent";

/// The places that bear on a mark, each with the attributes and the children that it may have.
const KNOWN: [(&str, &[&str], &[&str]); 7] = [
    ("judging", &["cpu-name", "cpu-speed", "input-file", "output-file", "run-count", PERCENT], &["testset"]),
    (
        "judging/testset",
        &["name"],
        &[
            "time-limit",
            "memory-limit",
            "test-count",
            "input-path-pattern",
            "output-path-pattern",
            "answer-path-pattern",
            "tests",
            "groups",
        ],
    ),
    (
        "judging/testset/tests/test",
        &["cmd", "description", "from-file", "group", "method", "points", "sample", "verdict"],
        &[],
    ),
    (
        "judging/testset/groups/group",
        &["name", "points", "points-policy", "feedback-policy"],
        &["dependencies"],
    ),
    ("assets", &[], &["checker", "interactor", "validator", "validators", "solutions"]),
    ("assets/checker", &["name", "type"], &["source", "binary", "copy", "testset"]),
    ("assets/interactor", &["name", "type"], &["source", "binary", "copy"]),
];

/// The attributes of which only some values are understood.
const VALUES: [(&str, &str, &[&str]); 4] = [
    ("judging", PERCENT, &["true", "false"]),
    ("judging/testset/groups/group", "points-policy", &["complete-group", "each-test"]),
    ("assets/checker", "type", &["testlib"]),
    ("assets/interactor", "type", &["testlib"]),
];

/// The elements at a path of tag names.
pub fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |nodes, tag| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(tag)).collect()
    })
}

pub fn points(node: Node) -> Option<f64> {
    node.attribute("points")?.trim().parse().ok().filter(|points| (0.0..=1e9).contains(points))
}

/// The first thing that may bear on a mark and that would not be obeyed.
pub fn unsupported_feature<'a>(root: Node<'a, 'a>) -> Option<Message> {
    let values = |path, name| all(root, path).into_iter().filter_map(move |node| node.attribute(name));
    if values("judging", "run-count").any(|count| count != "1") {
        return Some(msg!("polygon-feature-run-count"));
    }
    if values("tags/tag", "value").any(|tag| tag == "run-twice") {
        return Some(msg!("polygon-feature-run-twice"));
    }
    if values("files/resources/file/assets/asset", "name").any(|asset| asset == "solution") {
        return Some(msg!("polygon-feature-resource"));
    }
    let quoted = |node: Node, name: &str| {
        let (tag, value) = (node.tag_name().name(), node.attribute(name).unwrap_or_default());
        Some(Message::text(format!("<{tag} {name}=\"{value}\">")))
    };
    for (path, attributes, children) in KNOWN {
        for node in all(root, path) {
            if let Some(odd) = node.attributes().find(|own| !attributes.contains(&own.name())) {
                return quoted(node, odd.name());
            }
            if node.has_attribute("points") && points(node).is_none() {
                return quoted(node, "points");
            }
            let mut tags = node.children().filter(Node::is_element).map(|child| child.tag_name().name());
            if let Some(odd) = tags.find(|tag| !children.contains(tag)) {
                return Some(Message::text(format!("<{odd}>")));
            }
        }
    }
    VALUES.into_iter().find_map(|(path, name, known)| {
        let is_odd = |node: &Node| node.attribute(name).is_some_and(|value| !known.contains(&value));
        quoted(all(root, path).into_iter().find(is_odd)?, name)
    })
}
