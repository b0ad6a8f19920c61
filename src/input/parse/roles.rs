//! Works out what each variable is used for, which decides how the generator draws it.

use crate::input::expr::Expr;
use crate::input::model::{Node, Role, Variable, each_repeat};

pub fn assign(root: &[Node], variables: &mut [Variable]) {
    let mut roles = vec![Role::default(); variables.len()];
    let mut mark = |expr: &Expr, except: Option<usize>, set: &dyn Fn(&mut Role)| {
        expr.any(&mut |part| {
            if let Expr::Variable(id) = *part
                && Some(id) != except
            {
                roles[id].mentioned = true;
                set(&mut roles[id]);
            }
            if let Expr::Sum(id) | Expr::Position(id) | Expr::Element(id, _) = *part {
                roles[id].kept = true;
            }
            false
        });
    };
    for (id, variable) in variables.iter().enumerate() {
        for bound in &variable.bounds {
            mark(&bound.limit, None, &|role| role.lower_bound |= !bound.upper);
        }
        for side in variable
            .conditions
            .iter()
            .chain(&variable.sum_rules)
            .flat_map(|condition| [&condition.left, &condition.right])
        {
            mark(side, Some(id), &|_| ());
        }
    }
    each_repeat(root, &mut |repeat| {
        let shares_total = has_total(&repeat.body, variables) && has_lists(&repeat.body);
        let own = Expr::Variable(repeat.length);
        for size in
            [&own].into_iter().chain(&repeat.count).chain(repeat.graph.as_ref().map(|graph| &graph.vertices))
        {
            mark(size, None, &|role| (role.size, role.cases) = (true, role.cases || shares_total));
        }
    });
    variables.iter_mut().zip(roles).for_each(|(variable, role)| variable.role = role);
}

fn has_total(nodes: &[Node], variables: &[Variable]) -> bool {
    let is_summed = |id: usize| variables[id].conditions.iter().any(|condition| condition.sum.is_some());
    nodes.iter().any(|node| match node {
        Node::Field(id) => is_summed(*id),
        Node::Repeat(repeat) => is_summed(repeat.length) || has_total(&repeat.body, variables),
        Node::OneOf(kinds) => kinds.iter().any(|nodes| has_total(nodes, variables)),
        Node::Literal(_) | Node::EndLine => false,
    })
}

fn has_lists(nodes: &[Node]) -> bool {
    let mut found = false;
    each_repeat(nodes, &mut |_| found = true);
    found
}
