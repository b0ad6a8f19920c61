//! Parses what stands on a line: values, arrays, strings and fixed words.

use std::ops::Range;

use super::expression::{self, MOST_PLACES, length_of, resolve_bound};
use super::parser::Parser;
use super::tokens::{Parsed, Tokens, mistake};
use crate::base::message::{Message, msg};
use crate::base::spelling::did_you_mean;
use crate::input::expr::{Expr, Id, Operator};
use crate::input::model::{
    Form, Node, Order, Repeat, Rows, Variable, compare_big, declared_bounds, implied_bounds,
};

const OPTIONS: [&str; 8] =
    ["sorted", "descending", "distinct", "decimals", "until", "once", "from", "wrapped"];
/// Enough for any school problem's big integer.
const MOST_DIGITS: usize = 10_000_000;

/// What follows a name and its lengths.
#[derive(Default)]
struct Kind {
    variable: Variable,
    big: Option<[String; 2]>,
    until: Vec<String>,
}

impl Parser<'_> {
    /// One item of a line; in a `grid`, the outer length counts lines.
    pub fn item(&mut self, tokens: &mut Tokens, grid: bool) -> Parsed<Node> {
        if tokens.at_thousands() {
            return mistake(tokens.span(), msg!("spec-thousands"));
        }
        if !tokens.at_name() {
            let word = if tokens.peek().is_empty() {
                tokens.expected(msg!("spec-wanted-name"))?
            } else {
                tokens.word()?
            };
            return Ok(Node::Literal(word));
        }
        let (start, span, name) = (tokens.position, tokens.span(), tokens.take());
        self.refuse_redeclaration(name, span)?;
        let (outer_scope, mut lists) = (self.scope.len(), Vec::new());
        while lists.len() < 3 && tokens.eat("[") {
            lists.push(self.repetition(tokens, Some(name))?);
            tokens.expect("]")?;
        }
        let Kind { mut variable, big, until } = self.kind(tokens, &lists)?;
        let whole = tokens.span_from(start);
        (variable.name, variable.span) = (name.into(), whole.clone());
        for bound in variable.bounds.iter_mut().filter(|bound| !bound.text.is_empty()) {
            bound.text = Message::text(format_args!("{name} {}", bound.text));
        }

        let is_text = matches!(variable.form, Form::Letter { .. }) && big.is_none();
        let words = lists.len().saturating_sub(is_text.into());
        match (grid, lists.len()) {
            (true, 2) if lists.iter().all(|list| list.count.is_some() && list.index.is_none()) => {}
            (true, _) => return mistake(whole, msg!("spec-grid-lengths")),
            _ if words > 1 => {
                return mistake(whole, msg!("spec-rows-need-grid"));
            }
            _ => {}
        }
        let ordered = variable.distinct || variable.order != Order::Any;
        if ordered && big.is_some() {
            return mistake(whole, msg!("spec-big-ordered"));
        }
        if ordered && lists.is_empty() && self.columns.is_empty() {
            return mistake(whole, msg!("spec-single-ordered"));
        }
        if !until.is_empty() && (is_text || lists.first().is_none_or(|list| list.count.is_some())) {
            return mistake(whole, msg!("spec-misplaced-until"));
        }

        if variable.pool.is_some() && (grid || lists.is_empty()) {
            return mistake(whole, msg!("spec-misplaced-pool"));
        }
        if let ([array], Form::Integer) = (&lists[..], &variable.form) {
            let first = array.index.as_ref().map_or(Expr::Number(1), |(_, first)| first.clone());
            variable.first_position = Some(first);
        }

        if let Some(big) = big {
            let longest = Expr::Number(big[0].len().max(big[1].len()) as i128);
            let length = self.declare(Variable {
                bounds: implied_bounds(Expr::Number(1), longest),
                span: whole,
                ..Variable::default()
            })?;
            lists.push(Repeat { big: Some(big), ..Repeat::new(length, Rows::Letters) });
        } else if is_text && lists.is_empty() {
            let one = implied_bounds(Expr::Number(1), Expr::Number(1));
            let length = self.declare(Variable {
                name: length_of(name),
                bounds: one,
                span: whole,
                ..Variable::default()
            })?;
            lists.push(Repeat { count: Some(Expr::Number(1)), ..Repeat::new(length, Rows::Letters) });
        }

        let letters = matches!(variable.form, Form::Letter { .. });
        let id = self.declare(variable)?;
        let Some(outer) = lists.first_mut() else {
            if let Some(columns) = self.columns.last_mut() {
                columns.push(id);
            }
            return Ok(Node::Field(id));
        };
        outer.until = until;
        self.scope.truncate(outer_scope);
        self.scope.push(outer.length);
        if let [outer, _] = &lists[..] {
            // The outer length loses its name, because `len` means the inner one.
            let rows = &mut self.variables[outer.length];
            rows.name.clear();
            rows.description = Some(msg!("spec-rows-of", name));
        }
        Ok(nested(id, lists, letters, grid))
    }

    fn kind(&mut self, tokens: &mut Tokens, lists: &[Repeat]) -> Parsed<Kind> {
        let start = tokens.position;
        let mut kind = Kind::default();
        let mut range = None;
        let indices = |count: usize| implied_bounds(Expr::Number(0), Expr::Number(count as i128 - 1));
        if tokens.eat("of") {
            let alphabet = alphabet(tokens)?;
            (kind.variable.bounds, kind.variable.form) =
                (indices(alphabet.len()), Form::Letter { alphabet, once: 0 });
        } else if tokens.eat("permutation") {
            let product =
                |size: Expr, list: &Repeat| Some(size.apply(Operator::Multiply, list.count.clone()?));
            let size =
                lists.first().and_then(|outer| lists[1..].iter().try_fold(outer.count.clone()?, product));
            let Some(size) = size else {
                return mistake(tokens.span_from(start), msg!("spec-bad-permutation"));
            };
            let first = if tokens.eat("from") { first_number(tokens)? } else { 1 };
            let (low, high) = (Expr::Number(first.into()), size.plus(i128::from(first) - 1));
            let bounds = declared_bounds(low, high, Message::text(tokens.text_from(start)));
            kind.variable = Variable { form: Form::Integer, bounds, distinct: true, ..Variable::default() };
        } else if !tokens.eat("in") {
            return tokens.expected(msg!("spec-wanted-kind"));
        } else if tokens.eat("{") {
            let mut words = vec![tokens.word()?];
            while tokens.eat(",") {
                words.push(tokens.word()?);
            }
            tokens.expect("}")?;
            (kind.variable.bounds, kind.variable.form) = (indices(words.len()), Form::Word(words));
        } else {
            let low = written_bound(tokens)?;
            tokens.expect("..")?;
            let high = written_bound(tokens)?;
            range = Some(([low, high], tokens.text_from(start), tokens.span_from(start)));
        }
        let places = options(self, tokens, &mut kind, range.is_some())?;
        if let Some((sides, text, span)) = range {
            self.numeric(&mut kind, sides, places, text, span)?;
        }
        Ok(kind)
    }

    /// Makes `kind` an integer, a decimal or a big integer, according to its range.
    fn numeric(
        &self,
        kind: &mut Kind,
        sides: [WrittenBound; 2],
        places: Option<u32>,
        text: &str,
        span: Range<usize>,
    ) -> Parsed<()> {
        let written =
            sides.iter().map(|(side, ..)| if let Expr::Decimal(_, places) = side { *places } else { 0 });
        let places = places.or(written.max()).unwrap_or(0);
        let named: Vec<_> = self.scope.iter().map(|&id| &self.variables[id]).collect();
        let time = expression::time_parts([&sides[0].0, &sides[1].0], &named, &span)?;
        let [low, high] = sides
            .each_ref()
            .map(|(side, _, span)| resolve_bound(side, places, &self.scope, &self.variables, span));
        let (low, high) = (low?, high?);
        let empty = || mistake(span.clone(), msg!("spec-empty-range"));
        let is_big = |side: &Expr| matches!(side, Expr::Number(number) if i64::try_from(*number).is_err());
        if !is_big(&low) && !is_big(&high) {
            if matches!((&low, &high), (Expr::Number(low), Expr::Number(high)) if low > high) {
                return empty();
            }
            kind.variable.bounds = declared_bounds(low, high, Message::text(text));
            kind.variable.form = match (time, places) {
                (None, 0) => Form::Integer,
                (None, _) => Form::Decimal(places),
                (Some(parts), 0) => {
                    // Two digits hold the hours, whatever the bounds come to.
                    let last = Expr::Number(100 * 60i128.pow(parts - 1) - 1);
                    kind.variable.bounds.extend(implied_bounds(Expr::Number(0), last));
                    Form::Time(parts)
                }
                (Some(_), _) => return mistake(span, msg!("spec-bad-time")),
            };
            return Ok(());
        }
        if places > 0 {
            return mistake(span, msg!("spec-decimal-too-long"));
        }
        let [low, high] =
            [(low, &sides[0]), (high, &sides[1])].map(|(value, (_, text, span))| {
                match big_bound(&value, text) {
                    Some(digits) => Ok(digits),
                    None => mistake(span.clone(), msg!("spec-bad-big-bound")),
                }
            });
        let (low, high) = (low?, high?);
        if compare_big(low.as_bytes(), high.as_bytes()).is_gt() {
            return empty();
        }
        kind.big = Some([low, high]);
        kind.variable.form = Form::Letter { alphabet: b"0123456789-".into(), once: 0 };
        kind.variable.bounds = implied_bounds(Expr::Number(0), Expr::Number(10));
        Ok(())
    }
}

/// One end of a range: its expression, its text and its place.
type WrittenBound<'a> = (Expr, &'a str, Range<usize>);

fn written_bound<'a>(tokens: &mut Tokens<'a>) -> Parsed<WrittenBound<'a>> {
    let start = tokens.position;
    Ok((expression::parse(tokens)?, tokens.text_from(start), tokens.span_from(start)))
}

/// Wraps a field in its lists, innermost last.
fn nested(field: Id, mut lists: Vec<Repeat>, letters: bool, grid: bool) -> Node {
    let innermost = lists.len() - 1;
    if letters {
        lists[innermost].rows = Rows::Letters;
    }
    lists[if grid { 0 } else { innermost }].columns.push(field);
    let mut node = Node::Field(field);
    for (depth, mut list) in lists.into_iter().enumerate().rev() {
        list.body.push(node);
        if grid && depth == 0 {
            list.rows = Rows::Lines;
            list.body.push(Node::EndLine);
        }
        node = Node::Repeat(list.into());
    }
    node
}

/// Parses options such as `sorted`. Returns the places that `decimals` asks for.
fn options(parser: &Parser, tokens: &mut Tokens, kind: &mut Kind, numeric: bool) -> Parsed<Option<u32>> {
    let mut places = None;
    while tokens.at_name() {
        let span = tokens.span();
        match (tokens.take(), &mut kind.variable.form) {
            ("sorted" | "descending" | "distinct", Form::Letter { .. }) if !tokens.eat("letters") => {
                return mistake(span, msg!("spec-order-of-letters"));
            }
            ("unique" | "different", _) => return mistake(span, msg!("spec-write-distinct")),
            ("sorted", _) => kind.variable.order = Order::Ascending,
            ("descending", _) => kind.variable.order = Order::Descending,
            ("distinct", _) => kind.variable.distinct = true,
            ("wrapped", _) => kind.variable.wraps = true,
            ("from", Form::Letter { .. }) => kind.variable.pool = Some(parser.named_pool(tokens)?),
            ("until", _) => kind.until = vec![tokens.word()?],
            ("decimals", _) if numeric => match tokens.take().parse() {
                Ok(count @ 1..=MOST_PLACES) => places = Some(count),
                _ => return mistake(span, msg!("spec-bad-decimals", most = MOST_PLACES)),
            },
            ("once", Form::Letter { alphabet: letters, once: once @ 0 }) => {
                let singles = alphabet(tokens)?;
                letters.retain(|letter| !singles.contains(letter));
                if letters.is_empty() {
                    return mistake(span, msg!("spec-no-letter-left"));
                }
                kind.variable.bounds[1].limit = Expr::Number(letters.len() as i128 - 1);
                *once = singles.len();
                letters.extend(singles);
            }
            (known, _) if OPTIONS.contains(&known) => {
                return mistake(span, msg!("spec-unfit-option", option = known));
            }
            (other, _) => {
                let mut hint = did_you_mean(other, OPTIONS);
                if hint.is_empty() {
                    hint = msg!("spec-hint-comma");
                }
                return mistake(span, msg!("spec-unknown-option", word = other, hint));
            }
        }
    }
    Ok(places)
}

/// What follows `from` in a permutation or a graph.
pub fn first_number(tokens: &mut Tokens) -> Parsed<i64> {
    match [0, 1].into_iter().find(|first| tokens.eat(&first.to_string())) {
        Some(first) => Ok(first),
        None => tokens.expected(msg!("spec-wanted-first-vertex")),
    }
}

/// Letters in quotes, where `a-z` is a range. Quoted parts in a row are joined, so both quotes can be letters.
pub fn alphabet(tokens: &mut Tokens) -> Parsed<Vec<u8>> {
    let span = tokens.span();
    let parts: Vec<_> = std::iter::from_fn(|| tokens.quoted()).collect();
    if parts.is_empty() {
        return tokens.expected(msg!("spec-wanted-alphabet"));
    }
    let joined = parts.concat();
    let mut rest = joined.as_bytes();
    if rest.is_empty() || !rest.iter().all(|byte| (b' '..=b'~').contains(byte)) {
        return mistake(span, msg!("spec-bad-alphabet"));
    }
    let mut letters = Vec::new();
    while let [first, tail @ ..] = rest {
        let (last, after) = match tail {
            [b'-', last, after @ ..]
                if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() && first < last =>
            {
                (last, after)
            }
            _ => (first, tail),
        };
        let new: Vec<_> = (*first..=*last).filter(|letter| !letters.contains(letter)).collect();
        letters.extend(new);
        rest = after;
    }
    Ok(letters)
}

/// The digits of a big integer's bound. A value that may have saturated is read from its text.
fn big_bound(value: &Expr, text: &str) -> Option<String> {
    let Expr::Number(number) = value else { return None };
    let text = text.replace([' ', '_'], "");
    let (sign, size) = text.split_at(usize::from(text.starts_with('-')));
    let zeros = |count: &str| count.parse().ok().filter(|count| (1..=MOST_DIGITS).contains(count));
    match size.strip_prefix("10^").or(size.strip_prefix("1e")) {
        _ if number.unsigned_abs() < 10u128.pow(30) => Some(number.to_string()),
        Some(power) if let Some(power) = power.strip_suffix("-1") => {
            sign.is_empty().then_some("9".repeat(zeros(power)?))
        }
        Some(power) => Some(format!("{sign}1{}", "0".repeat(zeros(power)?))),
        None => size
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| format!("{sign}{}", size.trim_start_matches('0'))),
    }
}
