//! Parses the items of one line, and refuses those that could not be told apart when an input is read.

use super::parser::Parser;
use super::tokens::{Parsed, Tokens, mistake};
use crate::base::message::{Message, msg};
use crate::input::expr::Expr;
use crate::input::model::{Follower, Form, Node, Repeat, Rows};

impl Parser<'_> {
    /// Adds items to `nodes`, and then the end of the line.
    pub fn rest_of_line(&mut self, tokens: &mut Tokens, mut nodes: Vec<Node>) -> Parsed<Vec<Node>> {
        let mut open_lists = Vec::new();
        while nodes.is_empty() || tokens.eat(",") {
            let (start, node) = (tokens.position, self.item(tokens, false)?);
            if let Node::Repeat(list) = &node
                && let Some(why) = self.ambiguity(list, nodes.is_empty(), tokens.peek() != ",")
            {
                return mistake(tokens.span_from(start), why);
            }
            if matches!(&node, Node::Repeat(list) if list.rows == Rows::Words && list.count.is_none() && list.until.is_empty())
                && tokens.peek() == ","
            {
                open_lists.push((nodes.len(), tokens.span_from(start)));
            }
            nodes.push(node);
        }
        for (place, span) in open_lists {
            if let [Node::Repeat(list), rest @ ..] = &mut nodes[place..] {
                list.followed_by = self.follower(list, rest);
                if list.followed_by.is_none() {
                    return mistake(span, msg!("spec-open-list-last"));
                }
            }
        }
        nodes.push(Node::EndLine);
        Ok(nodes)
    }

    /// What shows where an open `list` ends, when `rest` follows it on its line.
    fn follower(&self, list: &Repeat, rest: &[Node]) -> Option<Follower> {
        match (rest.iter().map(|node| self.word_count(node)).sum(), &rest[0]) {
            (Some(count), _) => Some(Follower::Words(count)),
            (None, Node::Literal(word)) if !self.may_hold(list, word) => {
                Some(Follower::Literal(word.clone()))
            }
            _ => None,
        }
    }

    /// How many words an item has, if that never varies.
    fn word_count(&self, node: &Node) -> Option<usize> {
        let Node::Repeat(list) = node else { return Some(1) };
        match (list.rows, &list.count) {
            (Rows::Letters, _) => {
                (self.variables[list.length].bounds[0].limit != Expr::Number(0)).then_some(1)
            }
            (_, Some(Expr::Number(count))) => u32::try_from(*count).ok().map(|count| count as usize),
            _ => None,
        }
    }

    /// Whether `word` looks like an item of `list`.
    fn may_hold(&self, list: &Repeat, word: &str) -> bool {
        match &list.body[0] {
            Node::Repeat(inner) => self.may_hold(inner, word),
            Node::Field(id) => match &self.variables[*id].form {
                Form::Letter { alphabet, .. } => word.bytes().all(|letter| alphabet.contains(&letter)),
                Form::Word(words) => words.iter().any(|other| other == word),
                _ => word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()),
            },
            _ => true,
        }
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
            (_, Node::Repeat(inner)) => self.ambiguity(inner, false, false),
            _ => None,
        }
    }
}
