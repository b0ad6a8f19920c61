//! Parses `tree` and `graph`.

use super::items::first_number;
use super::parser::Parser;
use super::tokens::{Parsed, Tokens, mistake};
use crate::base::message::msg;
use crate::base::spelling::did_you_mean;
use crate::input::expr::{Comparison, Expr, Operator};
use crate::input::model::{Condition, Form, Graph, GraphKind, Node, Repeat, Rows, Variable, implied_bounds};

const OPTIONS: [&str; 7] = ["ordered", "simple", "connected", "acyclic", "directed", "loopless", "from"];

impl Parser<'_> {
    /// What follows the keyword: `n` or `n, m`, then options, then further items of each edge's line.
    pub fn graph(&mut self, tokens: &mut Tokens, tree: bool) -> Parsed<Node> {
        let start = tokens.position - 1;
        let vertices = self.expression(tokens)?;
        let edges = if tree {
            vertices.clone().plus(-1)
        } else if tokens.eat(",") {
            self.expression(tokens)?
        } else {
            return tokens.expected(msg!("spec-wanted-edges"));
        };
        let (kind, first) = options(tokens, tree)?;
        let span = tokens.span_from(start);
        let edge_counts = edge_counts(kind, &vertices);
        if !tree {
            self.limit_edge_count(&vertices, &edges, &edge_counts);
        }

        let outer_scope = self.scope.len();
        let bounds = implied_bounds(edges.clone().apply(Operator::Max, Expr::Number(0)), edges.clone());
        let length = self.declare(Variable {
            description: Some(msg!("spec-edges")),
            bounds,
            span: span.clone(),
            ..Variable::default()
        })?;
        let bounds = implied_bounds(Expr::Number(first.into()), vertices.clone().plus(i128::from(first) - 1));
        let end = Variable {
            description: Some(msg!("spec-vertex")),
            form: Form::Integer,
            bounds,
            span,
            ..Variable::default()
        };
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
    fn limit_edge_count(&mut self, vertices: &Expr, edges: &Expr, counts: &[Expr; 2]) {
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
    let unlimited_if = |positive: Expr| positive.apply(Operator::Multiply, Expr::Number(i64::MAX.into()));
    let most = match kind {
        GraphKind { acyclic: true, directed: false, .. } => spanning.clone(),
        GraphKind { simple: true, directed: true, acyclic: false, .. } => ordered_pairs,
        GraphKind { simple: true, .. } => ordered_pairs.apply(Operator::Divide, Expr::Number(2)),
        GraphKind { loopless: true, .. } => unlimited_if(ordered_pairs),
        _ => unlimited_if(vertices.clone()),
    };
    [if kind.connected { spanning } else { Expr::Number(0) }, most]
}

fn options(tokens: &mut Tokens, tree: bool) -> Parsed<(GraphKind, i64)> {
    let (mut kind, mut first) =
        (GraphKind { tree, connected: tree, acyclic: tree, ..GraphKind::default() }, 1);
    while tokens.at_name() {
        let span = tokens.span();
        match tokens.take() {
            "from" => first = first_number(tokens)?,
            "ordered" => kind.ordered = true,
            other if tree => {
                return mistake(span, msg!("spec-unknown-tree-option", word = other));
            }
            "simple" => kind.simple = true,
            "connected" => kind.connected = true,
            "acyclic" => kind.acyclic = true,
            "directed" => kind.directed = true,
            "loopless" => kind.loopless = true,
            other => {
                return mistake(
                    span,
                    msg!("spec-unknown-graph-option", word = other, hint = did_you_mean(other, OPTIONS)),
                );
            }
        }
    }
    kind.acyclic |= kind.ordered && kind.directed;
    kind.loopless |= kind.simple || kind.acyclic || kind.ordered;
    Ok((kind, first))
}
