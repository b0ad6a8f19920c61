//! Parses the items of one line, and refuses those that could not be told apart when an input is read.

use super::parser::Parser;
use super::tokens::{Parsed, Tokens, mistake};
use crate::base::message::{Message, msg};
use crate::input::expr::Expr;
use crate::input::model::{Form, Node, Repeat, Rows};

impl Parser<'_> {
    /// Adds items to `nodes`, and then the end of the line.
    pub fn rest_of_line(&mut self, tokens: &mut Tokens, mut nodes: Vec<Node>) -> Parsed<Vec<Node>> {
        while nodes.is_empty() || tokens.eat(",") {
            let (start, node) = (tokens.position, self.item(tokens, false)?);
            if let Node::Repeat(list) = &node
                && let Some(why) = self.ambiguity(list, nodes.is_empty(), tokens.peek() != ",")
            {
                return mistake(tokens.span_from(start), why);
            }
            nodes.push(node);
        }
        nodes.push(Node::EndLine);
        Ok(nodes)
    }

    /// Why the end of `list` could not be found in an input, given its place on the line.
    fn ambiguity(&self, list: &Repeat, first: bool, last: bool) -> Option<Message> {
        let has_spaces = |id: usize| matches!(&self.variables[id].form, Form::Letter { alphabet, .. } if alphabet.contains(&b' '));
        let may_be_empty =
            list.count.is_none() && self.variables[list.length].bounds[0].limit == Expr::Number(0);
        match (list.rows, &list.body[0]) {
            (Rows::Letters, Node::Field(id)) if has_spaces(*id) && !(first && last) => {
                Some(msg!("spec-spaces-need-line"))
            }
            (Rows::Letters, _) if may_be_empty && !last => Some(msg!("spec-empty-string-last")),
            (Rows::Words, _) if list.count.is_none() && list.until.is_empty() && !last => {
                Some(msg!("spec-open-list-last"))
            }
            (_, Node::Repeat(inner)) => self.ambiguity(inner, false, false),
            _ => None,
        }
    }
}
