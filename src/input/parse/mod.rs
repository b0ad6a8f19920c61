//! Parses statements and their indented blocks.

mod expression;
mod graph;
mod items;
mod line;
mod roles;
mod rules;
mod tokens;

use std::iter::Peekable;
use std::ops::Range;

use self::tokens::{Parsed, Tokens, mistake};
use super::expr::{Expr, Id, Operator};
use super::model::{Bound, Node, Repeat, Rows, Variable};
use crate::base::spelling::did_you_mean;

const KEYWORDS: [&str; 8] = ["line", "repeat", "grid", "tree", "graph", "one", "require", "total"];
const DEEPEST: usize = 16;
const MOST_VARIABLES: usize = 300;

struct Line<'a> {
    indent: usize,
    tokens: Tokens<'a>,
}

struct Parser<'a> {
    lines: Peekable<std::vec::IntoIter<Line<'a>>>,
    variables: Vec<Variable>,
    /// The variables that have one value at this point.
    scope: Vec<Id>,
    /// The fields of each enclosing repetition.
    columns: Vec<Vec<Id>>,
    depth: usize,
}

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
        return mistake(0..0, "this declares no input; start with something like `line n in 1..100`");
    }
    roles::assign(&root, &mut parser.variables);
    Ok((root, parser.variables))
}

/// Adds rules that commas or line ends separate.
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

fn between(low: Expr, high: Expr, text: &str) -> Vec<Bound> {
    vec![
        Bound { upper: false, limit: low, text: text.into() },
        Bound { upper: true, limit: high, text: text.into() },
    ]
}

impl Repeat {
    fn new(length: Id, rows: Rows) -> Self {
        let (body, until, columns) = Default::default();
        Self {
            length,
            rows,
            body,
            until,
            columns,
            count: None,
            index: None,
            distinct_rows: false,
            graph: None,
            big: None,
        }
    }
}

impl Parser<'_> {
    /// The statements that are indented further than `parent`. Alternatives do not see each other's variables.
    fn block(&mut self, parent: Option<usize>, alternatives: bool) -> Parsed<Vec<Vec<Node>>> {
        let (mut statements, mut own, outer_scope) = (Vec::new(), None, self.scope.len());
        while let Some(Line { indent, mut tokens }) = self.lines.next_if(|line| Some(line.indent) > parent) {
            if *own.get_or_insert(indent) != indent {
                return mistake(tokens.span(), "this line is not indented like the others of its block");
            }
            let (span, nodes) = (tokens.span(), self.statement(&mut tokens, indent)?);
            if !nodes.is_empty() && statements.iter().flatten().any(runs_to_the_end) {
                return mistake(
                    span,
                    "nothing can follow a `repeat` that runs to the end of the file; close that with `until`",
                );
            }
            if alternatives {
                let starts = |nodes: &[Node]| {
                    if let [Node::Literal(word), ..] = nodes { Some(word.clone()) } else { None }
                };
                if starts(&nodes).is_none()
                    || statements.iter().any(|other: &Vec<Node>| starts(other) == starts(&nodes))
                {
                    return mistake(
                        span,
                        "each kind starts with a fixed word of its own, as in `line 1, x in 1..n`",
                    );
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
            return mistake(tokens.span(), format!("blocks are nested at most {DEEPEST} deep"));
        }
        let span = tokens.span();
        let keyword = if tokens.peek() == "total" { "require" } else { tokens.take() };
        let nodes = match keyword {
            "line" => self.rest_of_line(tokens, Vec::new())?,
            "grid" if tokens.at_name() => vec![self.item(tokens, true)?],
            "grid" => return tokens.expected("a name (`grid a[n][m] in 0..9`)"),
            "tree" | "graph" => vec![self.graph(tokens, keyword == "tree")?],
            "repeat" => vec![self.repeat(tokens, indent)?],
            "one" => {
                tokens.expect("of").and_then(|()| tokens.expect(":"))?;
                match self.block(Some(indent), true)? {
                    kinds if kinds.is_empty() => {
                        return mistake(span, "list the kinds on indented lines below this one");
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
                let hint = Some(did_you_mean(other, KEYWORDS)).filter(|hint| !hint.is_empty());
                let all = "; use line, repeat, grid, tree, graph, one of, require or total";
                return mistake(
                    span,
                    format!(
                        "a statement cannot start with `{other}`{}",
                        hint.map_or(all.into(), |hint| hint.to_string())
                    ),
                );
            }
        };
        self.depth -= 1;
        if tokens.peek().is_empty() { Ok(nodes) } else { tokens.expected("a comma or the end of the line") }
    }

    fn repeat(&mut self, tokens: &mut Tokens, indent: usize) -> Parsed<Node> {
        let outer_scope = self.scope.len();
        let mut repeat = self.extent(tokens, "the number of repetitions", Rows::Lines)?;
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
            return mistake(
                span,
                "a `repeat` inside this one runs to the end of the file; close it with `until`",
            );
        }
        if repeat.body.is_empty() {
            return mistake(
                span,
                "nothing is repeated; write it after the colon, or indented on the next lines",
            );
        }
        repeat.columns = self.columns.pop().unwrap_or_default();
        self.scope.truncate(outer_scope);
        Ok(Node::Repeat(repeat.into()))
    }

    /// How often something stands: `n`, a range `1..n`, or `i in 1..n`, which names the row.
    fn extent(&mut self, tokens: &mut Tokens, name: &str, rows: Rows) -> Parsed<Repeat> {
        let start = tokens.position;
        let index = (tokens.at_name() && tokens.ahead(1) == "in")
            .then(|| (tokens.span(), tokens.take(), tokens.take()));
        let low = self.expression(tokens)?;
        let high = if tokens.eat("..") { Some(self.expression(tokens)?) } else { None };
        let count = match (&index, &high) {
            (None, None) => Some(low.clone()),
            (None, Some(_)) => None,
            (Some(_), Some(high)) => Some(match low {
                Expr::Number(first) => high.clone().plus(1i128.saturating_sub(first)),
                _ => high.clone().apply(Operator::Subtract, low.clone()).plus(1),
            }),
            (Some(_), None) => return tokens.expected("`..`"),
        };
        let mut bounds = match (&count, high) {
            (None, Some(high)) => {
                between(low.clone(), high, &format!("{name} in {}", tokens.text_from(start)))
            }
            _ => count.iter().flat_map(|count| between(count.clone(), count.clone(), "")).collect(),
        };
        bounds.push(Bound { upper: false, limit: Expr::Number(0), text: String::new() });
        let length = self.declare(Variable {
            name: name.into(),
            bounds,
            span: tokens.span_from(start),
            ..Variable::default()
        })?;
        let mut repeat = Repeat { count, ..Repeat::new(length, rows) };
        // An open length is not known while its rows are read.
        self.scope.pop();
        if let Some((span, name, _)) = index {
            self.refuse_redeclaration(name, span.clone())?;
            repeat.index =
                Some((self.declare(Variable { name: name.into(), span, ..Variable::default() })?, low));
        }
        Ok(repeat)
    }

    fn expression(&self, tokens: &mut Tokens) -> Parsed<Expr> {
        let start = tokens.position;
        let parsed = expression::parse(tokens)?;
        expression::resolve(&parsed, &self.scope, &self.variables, &tokens.span_from(start))
    }

    fn refuse_redeclaration(&self, name: &str, span: Range<usize>) -> Parsed<()> {
        let taken = [name, &expression::length_of(name)];
        if self.scope.iter().any(|&id| taken.contains(&self.variables[id].name.as_str())) {
            return mistake(span, format!("`{name}` is declared already; choose another name"));
        }
        Ok(())
    }

    fn declare(&mut self, variable: Variable) -> Parsed<Id> {
        if self.variables.len() >= MOST_VARIABLES {
            return mistake(variable.span, format!("a spec has at most {MOST_VARIABLES} values and lengths"));
        }
        self.variables.push(Variable { scope: self.scope.clone(), ..variable });
        self.scope.push(self.variables.len() - 1);
        Ok(self.variables.len() - 1)
    }
}
