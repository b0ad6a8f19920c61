//! Parses `tree` and `graph`.

use super::tokens::{Parsed, Tokens, mistake};
use super::{Parser, between};
use crate::base::spelling::did_you_mean;
use crate::input::expr::{Comparison, Expr, Operator};
use crate::input::model::{Condition, Form, Graph, GraphKind, Node, Repeat, Rows, Variable};

const OPTIONS: [&str; 7] = ["ordered", "simple", "connected", "acyclic", "directed", "loopless", "from"];

impl Parser<'_> {
    /// What follows the keyword: `n` or `n, m`, then options, then further items of each edge's line.
    pub fn graph(&mut self, tokens: &mut Tokens, tree: bool) -> Parsed<Node> {
        let start = tokens.position - 1;
        let vertices = self.expression(tokens)?;
        let edges = match tree {
            true => vertices.clone().plus(-1),
            false if tokens.eat(",") => self.expression(tokens)?,
            false => return tokens.expected("a comma and the number of edges (`graph n, m`)"),
        };
        let (kind, first) = options(tokens, tree)?;
        let span = tokens.span_from(start);
        let edge_counts = edge_counts(kind, &vertices);
        if !tree {
            self.steer(&vertices, &edges, &edge_counts);
        }

        let outer_scope = self.scope.len();
        let bounds = between(edges.clone().apply(Operator::Max, Expr::Number(0)), edges.clone(), "");
        let length = self.declare(Variable {
            name: "the number of edges".into(),
            bounds,
            span: span.clone(),
            ..Variable::default()
        })?;
        let bounds = between(Expr::Number(first.into()), vertices.clone().plus(i128::from(first) - 1), "");
        let end =
            Variable { name: "a vertex".into(), form: Form::Integer, bounds, span, ..Variable::default() };
        let ends = [self.declare(end.clone())?, self.declare(end)?];

        self.columns.push(Vec::new());
        let body = self.rest_of_line(tokens, ends.map(Node::Field).to_vec())?;
        self.scope.truncate(outer_scope);
        let (columns, graph) = (
            self.columns.pop().unwrap_or_default(),
            Some(Graph { vertices, first, ends, kind, edge_counts }),
        );
        Ok(Node::Repeat(
            Repeat { count: Some(edges), body, columns, graph, ..Repeat::new(length, Rows::Lines) }.into(),
        ))
    }

    /// Tells the generator how many edges such a graph can have.
    fn steer(&mut self, vertices: &Expr, edges: &Expr, counts: &[Expr; 2]) {
        let Some(latest) = vertices.latest().max(edges.latest()) else { return };
        for (comparison, right) in [Comparison::AtLeast, Comparison::AtMost].into_iter().zip(counts.clone()) {
            let condition =
                Condition { left: edges.clone(), comparison, right, text: String::new(), sum: None };
            self.variables[latest].conditions.push(condition);
        }
    }
}

/// The fewest and the most edges.
fn edge_counts(kind: GraphKind, vertices: &Expr) -> [Expr; 2] {
    let spanning = vertices.clone().plus(-1).apply(Operator::Max, Expr::Number(0));
    let ordered_pairs = vertices.clone().apply(Operator::Multiply, spanning.clone());
    let plenty = |enough: Expr| enough.apply(Operator::Multiply, Expr::Number(i64::MAX.into()));
    let most = match kind {
        GraphKind { acyclic: true, directed: false, .. } => spanning.clone(),
        GraphKind { simple: true, directed: true, acyclic: false, .. } => ordered_pairs,
        GraphKind { simple: true, .. } => ordered_pairs.apply(Operator::Divide, Expr::Number(2)),
        GraphKind { loopless: true, .. } => plenty(ordered_pairs),
        _ => plenty(vertices.clone()),
    };
    [if kind.connected { spanning } else { Expr::Number(0) }, most]
}

fn options(tokens: &mut Tokens, tree: bool) -> Parsed<(GraphKind, i64)> {
    let (mut kind, mut first) =
        (GraphKind { tree, connected: tree, acyclic: tree, ..GraphKind::default() }, 1);
    while tokens.at_name() {
        let span = tokens.span();
        match tokens.take() {
            "from" if tokens.eat("0") => first = 0,
            "from" => tokens.expect("1").or_else(|_| tokens.expected("0 or 1"))?,
            "ordered" => kind.ordered = true,
            other if tree => {
                return mistake(span, format!("a tree takes only `from 0` and `ordered`, not `{other}`"));
            }
            "simple" => kind.simple = true,
            "connected" => kind.connected = true,
            "acyclic" => kind.acyclic = true,
            "directed" => kind.directed = true,
            "loopless" => kind.loopless = true,
            other => {
                return mistake(
                    span,
                    format!("`{other}` is not an option of a graph{}", did_you_mean(other, OPTIONS)),
                );
            }
        }
    }
    kind.acyclic |= kind.ordered && kind.directed;
    kind.loopless |= kind.simple || kind.acyclic || kind.ordered;
    Ok((kind, first))
}
