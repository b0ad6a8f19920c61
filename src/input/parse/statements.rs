//! Parses statements and their indented blocks.

use super::parser::{Line, Parser};
use super::tokens::{Parsed, Tokens, mistake};
use super::{roles, rules};
use crate::base::message::msg;
use crate::base::spelling::did_you_mean;
use crate::input::model::{Node, Rows, Variable};

const KEYWORDS: [&str; 9] = ["line", "repeat", "grid", "tree", "graph", "one", "require", "total", "pool"];
const DEEPEST: usize = 16;

pub fn spec(text: &str) -> Parsed<(Vec<Node>, Vec<Variable>)> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let tokens = Tokens::new(text, start..start + line.trim_end_matches('\n').len())?;
        start += line.len();
        if !tokens.peek().is_empty() {
            let indent =
                line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum();
            lines.push(Line { indent, tokens });
        }
    }
    let rows_left = Variable::default();
    let lines = lines.into_iter().peekable();
    let mut parser =
        Parser { lines, variables: vec![rows_left], scope: Vec::new(), columns: Vec::new(), depth: 0 };
    let root = parser.block(None, false)?.concat();
    if root.is_empty() {
        return mistake(0..0, msg!("spec-empty"));
    }
    roles::assign(&root, &mut parser.variables);
    Ok((root, parser.variables))
}

/// Adds the rules in `text`, which are separated by commas or line ends.
pub fn constraints(text: &str, root: &[Node], variables: &mut Vec<Variable>) -> Parsed<()> {
    let mut tokens = Tokens::new(text, 0..text.len())?;
    while !tokens.peek().is_empty() {
        rules::parse(&mut tokens, variables, &[])?;
        tokens.eat(",");
    }
    roles::assign(root, variables);
    Ok(())
}

fn runs_to_the_end(node: &Node) -> bool {
    matches!(node, Node::Repeat(repeat) if repeat.rows == Rows::Lines && repeat.count.is_none() && repeat.until.is_empty())
}

impl Parser<'_> {
    /// The statements that are indented further than `parent`. Alternatives do not see each other's variables.
    fn block(&mut self, parent: Option<usize>, alternatives: bool) -> Parsed<Vec<Vec<Node>>> {
        let (mut statements, mut own, outer_scope) = (Vec::new(), None, self.scope.len());
        while let Some(Line { indent, mut tokens }) = self.lines.next_if(|line| Some(line.indent) > parent) {
            if *own.get_or_insert(indent) != indent {
                return mistake(tokens.span(), msg!("spec-bad-indent"));
            }
            let (span, nodes) = (tokens.span(), self.statement(&mut tokens, indent)?);
            if !nodes.is_empty() && statements.iter().flatten().any(runs_to_the_end) {
                return mistake(span, msg!("spec-after-open-repeat"));
            }
            if alternatives {
                let starts = |nodes: &[Node]| {
                    if let [Node::Literal(word), ..] = nodes { Some(word.clone()) } else { None }
                };
                if starts(&nodes).is_none()
                    || statements.iter().any(|other: &Vec<Node>| starts(other) == starts(&nodes))
                {
                    return mistake(span, msg!("spec-kind-needs-word"));
                }
                self.scope.truncate(outer_scope);
            }
            statements.push(nodes);
        }
        Ok(statements)
    }

    fn statement(&mut self, tokens: &mut Tokens, indent: usize) -> Parsed<Vec<Node>> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return mistake(tokens.span(), msg!("spec-blocks-too-deep", most = DEEPEST));
        }
        let span = tokens.span();
        let keyword = if tokens.peek() == "total" { "require" } else { tokens.take() };
        let nodes = match keyword {
            "line" => self.rest_of_line(tokens, Vec::new())?,
            "grid" if tokens.at_name() => vec![self.item(tokens, true)?],
            "grid" => return tokens.expected(msg!("spec-wanted-grid-name")),
            "tree" | "graph" => vec![self.graph(tokens, keyword == "tree")?],
            "repeat" => vec![self.repeat(tokens, indent)?],
            "pool" => self.pool(tokens).map(|()| Vec::new())?,
            "one" => {
                tokens.expect("of")?;
                tokens.expect(":")?;
                match self.block(Some(indent), true)? {
                    kinds if kinds.is_empty() => {
                        return mistake(span, msg!("spec-no-kinds"));
                    }
                    kinds => vec![Node::OneOf(kinds)],
                }
            }
            "require" => {
                rules::parse(tokens, &mut self.variables, &self.scope)?;
                while tokens.eat(",") {
                    rules::parse(tokens, &mut self.variables, &self.scope)?;
                }
                Vec::new()
            }
            other => {
                let mut hint = did_you_mean(other, KEYWORDS);
                if hint.is_empty() {
                    hint = msg!("spec-hint-statements");
                }
                return mistake(span, msg!("spec-unknown-statement", word = other, hint));
            }
        };
        self.depth -= 1;
        if tokens.peek().is_empty() { Ok(nodes) } else { tokens.expected(msg!("spec-wanted-comma")) }
    }

    fn repeat(&mut self, tokens: &mut Tokens, indent: usize) -> Parsed<Node> {
        let outer_scope = self.scope.len();
        let mut repeat = self.repetition(tokens, None)?;
        repeat.distinct_rows = tokens.eat("distinct");
        if repeat.count.is_none() && tokens.eat("until") {
            while repeat.until.is_empty() || !matches!(tokens.peek(), ":" | "") {
                repeat.until.push(tokens.word()?);
            }
        }
        let span = tokens.span();
        tokens.expect(":")?;
        self.columns.push(Vec::new());
        repeat.body = match tokens.peek() {
            "" => self.block(Some(indent), false)?.concat(),
            _ => self.statement(tokens, indent)?,
        };
        if repeat.body.iter().any(runs_to_the_end) {
            return mistake(span, msg!("spec-open-repeat-inside"));
        }
        if repeat.body.is_empty() {
            return mistake(span, msg!("spec-nothing-repeated"));
        }
        repeat.columns = self.columns.pop().unwrap_or_default();
        self.scope.truncate(outer_scope);
        Ok(Node::Repeat(repeat.into()))
    }
}
