//! What a spec is reduced to.

use std::ops::Range;

use super::expr::{Comparison, Expr, Id, Operator};
use super::values::{Array, Values};
use crate::base::message::Message;

/// A hidden variable: how many rows, this one included, still have to share a `total`. It is 1 while validating.
pub const ROWS_LEFT: Id = 0;

#[derive(Clone, Debug)]
pub enum Node {
    Field(Id),
    Literal(String),
    EndLine,
    Repeat(Box<Repeat>),
    /// Each alternative starts with a literal of its own.
    OneOf(Vec<Vec<Node>>),
}

#[derive(Clone, Debug)]
pub struct Repeat {
    /// The number of rows. Every variable inside has a greater id.
    pub length: Id,
    /// The length, when earlier values fix it.
    pub count: Option<Expr>,
    /// A variable that numbers the rows, and its first value.
    pub index: Option<(Id, Expr)>,
    pub rows: Rows,
    pub body: Vec<Node>,
    /// The words that close it.
    pub until: Vec<String>,
    /// How a list of open length ends, if further items follow it on its line.
    pub followed_by: Option<Follower>,
    pub distinct_rows: bool,
    /// The fields whose order and distinctness start afresh here.
    pub columns: Vec<Id>,
    pub graph: Option<Graph>,
    /// For the digits of an integer too big for a field: its least and greatest value.
    pub big: Option<[String; 2]>,
}

#[derive(Clone, Debug)]
pub enum Follower {
    /// The line has so many further words.
    Words(usize),
    /// A fixed word that the list cannot hold.
    Literal(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    Lines,
    Words,
    /// With nothing between them; the body is one field.
    Letters,
}

/// Rows that start with the two ends of an edge.
#[derive(Clone, Debug)]
pub struct Graph {
    pub vertices: Expr,
    /// The number of the first vertex.
    pub first: i64,
    pub ends: [Id; 2],
    pub kind: GraphKind,
    /// The fewest and the most edges that its kind allows.
    pub edge_counts: [Expr; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GraphKind {
    pub tree: bool,
    pub directed: bool,
    pub connected: bool,
    pub acyclic: bool,
    pub loopless: bool,
    /// Each edge has its lower end first.
    pub ordered: bool,
    /// No edge twice.
    pub simple: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// The name by which the spec refers to it. It is empty if the spec cannot.
    pub name: String,
    /// What messages call a variable that has no name, such as the number of a graph's edges.
    pub description: Option<Message>,
    pub span: Range<usize>,
    pub form: Form,
    /// The variables that its bounds may mention.
    pub scope: Vec<Id>,
    pub bounds: Vec<Bound>,
    pub conditions: Vec<Condition>,
    pub order: Order,
    pub distinct: bool,
    pub role: Role,
    /// For the field of an array: the number of its first position.
    pub first_position: Option<Expr>,
    /// The rules that an array's sum must meet.
    pub sum_rules: Vec<Condition>,
    /// For the letters of a string: the pool that its word is from. A pool's only bound is its size.
    pub pool: Option<Id>,
    /// Whether a line may end before it.
    pub wraps: bool,
}

/// How a value is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Form {
    Integer,
    /// The value is the number times ten to the power of these places.
    Decimal(u32),
    /// `hh:mm` or `hh:mm:ss`, in so many parts. The value counts the last part's unit.
    Time(u32),
    /// The value is an index.
    Word(Vec<String>),
    /// The value is an index. The last `once` letters stand exactly once each.
    Letter {
        alphabet: Vec<u8>,
        once: usize,
    },
    /// A length, an index or a sum: not written.
    #[default]
    Unwritten,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Any,
    Ascending,
    Descending,
}

/// What later parts of the input use a variable for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Role {
    pub mentioned: bool,
    pub size: bool,
    /// It counts cases that share a `total`.
    pub cases: bool,
    pub lower_bound: bool,
    /// It is an array whose elements or sum are referred to.
    pub kept: bool,
}

#[derive(Clone, Debug)]
pub struct Bound {
    pub upper: bool,
    pub limit: Expr,
    /// The declaration that it comes from. It is empty if the bound is implied.
    pub text: Message,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub left: Expr,
    pub comparison: Comparison,
    pub right: Expr,
    /// Empty if it only steers the generator.
    pub text: String,
    /// For a `total`: the variable that holds the sum so far, and what each row adds.
    pub sum: Option<(Id, Expr)>,
}

impl Condition {
    pub fn holds(&self, values: &Values) -> bool {
        self.comparison.holds(self.left.value(values), self.right.value(values))
    }

    /// Whether the values that pass are likely to form one interval.
    pub fn is_monotone(&self) -> bool {
        let cyclic = |side: &Expr| side.any(&mut |part| matches!(part, Expr::Apply(Operator::Remainder, _)));
        self.comparison != Comparison::Differs && !cyclic(&self.left) && !cyclic(&self.right)
    }
}

/// A lower and an upper bound that come from the declaration `text`.
pub fn declared_bounds(low: Expr, high: Expr, text: Message) -> Vec<Bound> {
    vec![Bound { upper: false, limit: low, text: text.clone() }, Bound { upper: true, limit: high, text }]
}

/// A lower and an upper bound that the spec does not spell out.
pub fn implied_bounds(low: Expr, high: Expr) -> Vec<Bound> {
    declared_bounds(low, high, Message::default())
}

impl Variable {
    /// What messages call it.
    pub fn label(&self) -> Message {
        self.description.clone().unwrap_or_else(|| Message::text(&self.name))
    }

    /// The least and greatest value that the bounds allow now; the least may be the greater.
    #[inline]
    pub fn range(&self, values: &Values) -> (i64, i64) {
        let (mut low, mut high) = (i128::from(i64::MIN), i128::from(i64::MAX));
        for bound in &self.bounds {
            let limit = bound.limit.value(values);
            if bound.upper { high = high.min(limit) } else { low = low.max(limit) }
        }
        if low > high { (1, 0) } else { (low as i64, high as i64) }
    }

    /// Whether its value can change without changing the input's structure.
    pub fn is_content(&self) -> bool {
        self.form != Form::Unwritten && !self.role.size
    }

    pub fn is_unordered(&self) -> bool {
        self.order == Order::Any && !self.distinct
    }

    /// Whether any value within the bounds will do.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.conditions.is_empty() && self.is_unordered() && !self.role.kept
    }

    /// How many letters stand exactly once.
    pub fn singles(&self) -> usize {
        if let Form::Letter { once, .. } = self.form { once } else { 0 }
    }

    /// Whether the bounds are the same in every row of `repeat`.
    pub fn has_fixed_bounds_in(&self, repeat: &Repeat) -> bool {
        self.bounds.iter().all(|bound| bound.limit.latest() <= Some(repeat.length))
    }

    /// The first rule that the finished array's sum breaks.
    pub fn broken_sum_rule(&self, values: &Values) -> Option<&Condition> {
        self.sum_rules.iter().find(|rule| !rule.holds(values))
    }

    /// Adds the settled value of this variable, `id`, to its array and to the totals that it belongs to.
    pub fn add_to_totals(&self, id: Id, values: &mut Values) {
        if self.role.kept {
            let value = values[id];
            values.arrays[id].push(value);
        }
        for (sum, term) in self.conditions.iter().filter_map(|condition| condition.sum.as_ref()) {
            values[*sum] = clamped(term.value(values).saturating_add(values[*sum].into()));
        }
    }

    #[inline(always)]
    pub fn write(&self, value: i64, out: &mut Vec<u8>) {
        match &self.form {
            Form::Integer if (0..10).contains(&value) => out.push(b'0' + value as u8),
            Form::Integer | Form::Unwritten => out.extend(itoa::Buffer::new().format(value).as_bytes()),
            Form::Time(parts) => {
                let hour = 60i64.pow(parts - 1);
                out.extend(format!("{:02}", value / hour).as_bytes());
                for power in (0..parts - 1).rev() {
                    out.extend(format!(":{:02}", value / 60i64.pow(power) % 60).as_bytes());
                }
            }
            Form::Word(words) => out.extend(words[value as usize].as_bytes()),
            Form::Letter { alphabet, .. } => out.push(alphabet[value as usize]),
            Form::Decimal(places) => {
                let (unit, size) = (10u64.pow(*places), value.unsigned_abs());
                out.extend(&b"-"[..usize::from(value < 0)]);
                out.extend(itoa::Buffer::new().format(size / unit).as_bytes());
                // The added unit keeps the leading zeros, and its digit becomes the point.
                let point = out.len();
                out.extend(itoa::Buffer::new().format(unit + size % unit).as_bytes());
                out[point] = b'.';
            }
        }
    }

    pub fn show(&self, value: i64) -> String {
        let mut text = Vec::new();
        self.write(value, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl Repeat {
    pub fn new(length: Id, rows: Rows) -> Self {
        let (body, until, columns) = Default::default();
        Self {
            length,
            rows,
            body,
            until,
            columns,
            count: None,
            followed_by: None,
            index: None,
            distinct_rows: false,
            graph: None,
            big: None,
        }
    }

    /// The field, when each row is that and nothing else.
    pub fn only_field(&self) -> Option<Id> {
        match self.body[..] {
            [Node::Field(id)] => Some(id),
            _ => None,
        }
    }

    pub fn is_tree(&self) -> bool {
        self.graph.as_ref().is_some_and(|graph| graph.kind.tree)
    }

    /// The field, if this is an array whose elements or sum are referred to.
    pub fn kept_field(&self, variables: &[Variable]) -> Option<Id> {
        self.only_field().filter(|&id| variables[id].role.kept)
    }

    /// Forgets the values that this array had the last time.
    pub fn restart(&self, variables: &[Variable], values: &mut Values) {
        if let Some(id) = self.kept_field(variables) {
            values.arrays[id] = Array::default();
        }
    }

    /// Sets the index variable, if there is one.
    pub fn enter_row(&self, row: i64, values: &mut Values) {
        if let Some((index, first)) = &self.index {
            values[*index] = clamped(first.value(values).saturating_add(row.into()));
        }
    }
}

pub fn clamped(value: i128) -> i64 {
    value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// Orders two integers of any size, each written without a plus sign or leading zeros.
pub fn compare_big(a: &[u8], b: &[u8]) -> std::cmp::Ordering {
    match (a.strip_prefix(b"-"), b.strip_prefix(b"-")) {
        (Some(a), Some(b)) => (b.len(), b).cmp(&(a.len(), a)),
        (None, None) => (a.len(), a).cmp(&(b.len(), b)),
        (a, b) => b.is_some().cmp(&a.is_some()),
    }
}

/// Calls `visit` on every repetition, outer ones first.
pub fn each_repeat<'a>(nodes: &'a [Node], visit: &mut impl FnMut(&'a Repeat)) {
    for node in nodes {
        match node {
            Node::Repeat(repeat) => {
                visit(repeat);
                each_repeat(&repeat.body, visit);
            }
            Node::OneOf(alternatives) => alternatives.iter().for_each(|nodes| each_repeat(nodes, visit)),
            _ => {}
        }
    }
}

/// Input text as it is being written.
#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    /// The place for the next word.
    #[inline]
    pub fn word(&mut self) -> &mut Vec<u8> {
        if self.bytes.last().is_some_and(|&last| last != b'\n') {
            self.bytes.push(b' ');
        }
        &mut self.bytes
    }

    /// Writes a value as the next word, or a letter as the next of its string.
    pub fn field(&mut self, variable: &Variable, value: i64) {
        let is_letter = matches!(variable.form, Form::Letter { .. });
        variable.write(value, if is_letter { &mut self.bytes } else { self.word() });
    }

    /// Writes the words that close a repetition, if it has any.
    pub fn close(&mut self, repeat: &Repeat) {
        repeat.until.iter().for_each(|word| self.word().extend(word.as_bytes()));
        if repeat.rows == Rows::Lines && !repeat.until.is_empty() {
            self.bytes.push(b'\n');
        }
    }
}

/// The value of a time that is written in so many `parts` of two digits each.
pub fn time(word: &[u8], parts: u32) -> Option<i64> {
    let (mut value, mut count) = (0, 0);
    for part in word.split(|&byte| byte == b':') {
        let &[tens @ b'0'..=b'9', ones @ b'0'..=b'9'] = part else { return None };
        if count == parts || count > 0 && tens > b'5' {
            return None;
        }
        (value, count) = (value * 60 + i64::from((tens - b'0') * 10 + (ones - b'0')), count + 1);
    }
    (count == parts).then_some(value)
}
