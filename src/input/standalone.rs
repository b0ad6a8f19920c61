//! A spec as a validator in C++ that needs no other file, for other judges. Unlike ours, it forgives no spacing.

use bstr::ByteSlice;

use super::expr::{Comparison, Expr, Id, Operator};
use super::model::{Condition, Follower, Form, Node, Order, ROWS_LEFT, Repeat, Rows, Variable, each_repeat};
use super::spec::Spec;
use super::values::Values;
use crate::base::text::c_literal;

impl Spec {
    /// `statuses` are those with which it accepts and rejects. Given `--group NAME`, it keeps to that group's spec.
    pub fn as_cpp(&self, groups: &[(&str, &Spec)], [accepts, rejects]: [i32; 2]) -> String {
        let mut code =
            format!("const int ACCEPTS = {accepts}, REJECTS = {rejects};\n{}", include_str!("standalone.h"));
        code += &format!("\n{}", Emitter(self).function("check_all"));
        let mut choice = String::new();
        for (index, (name, spec)) in groups.iter().enumerate() {
            code += &format!("\n{}", Emitter(spec).function(&format!("check_group_{index}")));
            choice +=
                &format!("    if (group == {}) check = check_group_{index};\n", c_literal(name.as_bytes()));
        }
        let (spaces, lines) = (self.has_free_spaces(), self.has_empty_lines());
        code + &format!(
            "\nint main(int count, char **arguments) {{\n    string group;\n    \
             for (int index = 1; index + 1 < count; index++)\n        \
             if (string(arguments[index]) == \"--group\") group = arguments[index + 1];\n    \
             void (*check)() = check_all;\n{choice}    read_all({spaces}, {lines});\n    check();\n    \
             require(!has_more(), \"the end of the input\");\n    return ACCEPTS;\n}}\n"
        )
    }

    /// A valid input without the spacing that only we forgive.
    pub fn tidied(&self, input: &[u8]) -> Vec<u8> {
        let (keeps_spaces, keeps_lines, mut tidy) =
            (self.has_free_spaces(), self.has_empty_lines(), Vec::new());
        for line in input.lines().filter(|line| keeps_lines || keeps_spaces || !line.trim_ascii().is_empty())
        {
            if keeps_spaces {
                tidy.extend(line.replace("\t", " "));
            } else {
                tidy.extend(bstr::join(
                    " ",
                    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()),
                ));
            }
            tidy.push(b'\n');
        }
        tidy
    }

    /// The rules that a group adds to the format.
    pub fn constraints(&self) -> &[String] {
        &self.constraints
    }

    fn has_free_spaces(&self) -> bool {
        self.variables.iter().any(
            |variable| matches!(&variable.form, Form::Letter { alphabet, .. } if alphabet.contains(&b' ')),
        )
    }

    /// Whether some list or string may be empty, as far as its declaration shows.
    fn has_empty_lines(&self) -> bool {
        let is_positive = |variable: &Variable| {
            variable.bounds.iter().any(|bound| !bound.upper && matches!(bound.limit, Expr::Number(1..)))
        };
        let mut found = self.has_free_spaces();
        each_repeat(&self.root, &mut |repeat| {
            let is_filled = match &repeat.count {
                Some(Expr::Number(count)) => *count > 0,
                Some(Expr::Variable(id)) => is_positive(&self.variables[*id]),
                _ => is_positive(&self.variables[repeat.length]),
            };
            found |= repeat.rows != Rows::Lines && repeat.until.is_empty() && !is_filled;
        });
        found
    }
}

/// Writes what `read` does with a spec as C++. Variable `id` is `v[id]` there.
struct Emitter<'a>(&'a Spec);

impl Emitter<'_> {
    fn function(&self, name: &str) -> String {
        let count = self.0.variables.len();
        let body =
            format!("vector<Variable> v({count});\nv[{ROWS_LEFT}].value = 1;\n{}", self.block(&self.0.root));
        braced(&format!("void {name}()"), &body)
    }

    fn block(&self, nodes: &[Node]) -> String {
        let statement = |node: &Node| match node {
            Node::Field(id) => self.field(*id),
            Node::Literal(word) => require(&format!("eat({})", words(std::slice::from_ref(word))), word),
            Node::EndLine => "end_line();\n".into(),
            Node::Repeat(repeat) => self.repeat(repeat),
            Node::OneOf(kinds) => {
                let kind = |kind: &Vec<Node>| match &kind[0] {
                    Node::Literal(word) => {
                        braced(
                            &format!("if (eat({}))", words(std::slice::from_ref(word))),
                            &self.block(&kind[1..]),
                        ) + "else "
                    }
                    _ => unreachable!("each kind starts with a word of its own"),
                };
                kinds.iter().map(kind).collect::<String>() + &require("false", "one of the kinds of line")
            }
        };
        nodes.iter().map(statement).collect()
    }

    fn field(&self, id: Id) -> String {
        let variable = &self.0.variables[id];
        let value = match &variable.form {
            Form::Decimal(places) => format!("read_decimal({places})"),
            Form::Time(parts) => format!("read_time({parts})"),
            Form::Word(choices) => format!("read_choice({})", words(choices)),
            _ => "read_integer()".into(),
        };
        line_break(variable).to_owned() + &self.accept(id, &value)
    }

    /// Stores a value, and holds it to every rule of its variable.
    fn accept(&self, id: Id, value: &str) -> String {
        let (variable, own) = (&self.0.variables[id], format!("v[{id}]"));
        let declaration = &self.0.text[variable.span.clone()];
        let mut code = format!("{own}.value = {value};\n");
        for bound in &variable.bounds {
            let rule = if bound.text.is_empty() { declaration.into() } else { bound.text.to_string() };
            code += &require(
                &format!(
                    "{own}.value {} {}",
                    if bound.upper { "<=" } else { ">=" },
                    expression(&bound.limit)
                ),
                &rule,
            );
        }
        code.extend(variable.conditions.iter().filter(|rule| !rule.text.is_empty()).map(condition));
        if variable.role.kept {
            code += &format!("{own}.items.push_back({own}.value), {own}.sum += {own}.value;\n");
        }
        for (sum, term) in variable.conditions.iter().filter_map(|rule| rule.sum.as_ref()) {
            code += &format!("v[{sum}].value = add(v[{sum}].value, {});\n", expression(term));
        }
        code + &follow(variable, id, &format!("{own}.value"))
    }

    fn repeat(&self, repeat: &Repeat) -> String {
        let (variables, length) = (&self.0.variables, repeat.length);
        let mut code = format!("size_t start{length} = at;\nNumber rows{length} = 0;\n");
        code.extend(repeat.count.iter().map(|count| self.accept(length, &expression(count))));
        code.extend(
            repeat
                .columns
                .iter()
                .chain(&repeat.kept_field(variables))
                .map(|column| format!("v[{column}].restart();\n")),
        );
        code += &match repeat.only_field() {
            Some(id) if repeat.rows == Rows::Letters => self.letters(repeat, id),
            _ => self.rows(repeat),
        };
        if repeat.count.is_none() {
            code += &self.accept(length, &format!("rows{length}"));
        }
        for column in repeat.columns.iter().map(|&column| &variables[column]) {
            code.extend(column.sum_rules.iter().map(condition));
            if let Form::Letter { alphabet, once } = &column.form {
                for &letter in &alphabet[alphabet.len() - once..] {
                    let times = format!("count(text.begin() + start{length}, text.begin() + at, {letter})");
                    code +=
                        &require(&format!("{times} == 1"), &format!("exactly one {}", char::from(letter)));
                }
            }
        }
        braced("", &code)
    }

    fn letters(&self, repeat: &Repeat, id: Id) -> String {
        let (variable, length) = (&self.0.variables[id], repeat.length);
        let Form::Letter { alphabet, .. } = &variable.form else {
            unreachable!("a row of letters holds a letter")
        };
        let (rule, lowest) = (
            &self.0.text[variable.span.clone()],
            self.0.variables[length].bounds.iter().filter(|bound| !bound.upper),
        );
        let is_empty = match repeat.count {
            Some(_) => format!("v[{length}].value == 0"),
            None => {
                lowest.map(|bound| format!("{} <= 0 && ", expression(&bound.limit))).collect::<String>()
                    + "at_line_end()"
            }
        };
        let read = if alphabet.contains(&b' ') { "up_to(\"\\n\")" } else { "word()" };
        let mut code = format!(
            "{}string letters = {is_empty} ? string() : {read};\nrows{length} = letters.size();\n",
            line_break(variable)
        );
        if let Some([low, high]) =
            repeat.big.as_ref().map(|bounds| bounds.each_ref().map(|bound| c_literal(bound.as_bytes())))
        {
            code += &require(
                &format!("is_integer(letters) && is_at_most({low}, letters) && is_at_most(letters, {high})"),
                rule,
            );
        }
        if repeat.count.is_some() {
            code += &require(&format!("rows{length} == v[{length}].value"), rule);
        }
        if let Some(pool) = variable.pool {
            code += &format!("v[{pool}].pool.insert(letters);\n");
            let sizes = self.0.variables[pool].bounds.iter().filter(|bound| bound.upper);
            code.extend(sizes.map(|size| {
                require(&format!("(Number)v[{pool}].pool.size() <= {}", expression(&size.limit)), rule)
            }));
        }
        let each = format!(
            "size_t index = alphabet.find(letter);\n{}{}",
            require("index != string::npos", rule),
            follow(variable, id, "index")
        );
        code + &format!("static const string alphabet = {};\n", c_literal(alphabet))
            + &braced("for (char letter : letters)", &each)
    }

    fn rows(&self, repeat: &Repeat) -> String {
        let (length, until) = (repeat.length, words(&repeat.until));
        let mut code = match (&repeat.count, &repeat.followed_by) {
            (Some(_), _) => format!("Number count{length} = v[{length}].value;\n"),
            (None, Some(Follower::Words(further))) => {
                format!("Number count{length} = words_before(\"\") - {further};\n")
            }
            (None, Some(Follower::Literal(end))) => {
                format!("Number count{length} = words_before({});\n", c_literal(end.as_bytes()))
            }
            (None, None) => String::new(),
        };
        let has_row = match repeat.rows {
            _ if !code.is_empty() => format!("rows{length} < count{length}"),
            _ if !repeat.until.is_empty() => format!("allow_line_break(), !eat({until})"),
            Rows::Lines => "has_more()".into(),
            _ => "!at_line_end()".into(),
        };
        let mut row = String::from_iter(
            repeat
                .index
                .iter()
                .map(|(index, first)| format!("v[{index}].value = {} + rows{length};\n", expression(first))),
        );
        if repeat.distinct_rows {
            code += &format!("set<string> lines{length};\n");
            row += &format!("size_t row{length} = at;\n");
        }
        row += &self.block(&repeat.body);
        if repeat.distinct_rows {
            row += &require(
                &format!("lines{length}.insert(text.substr(row{length}, at - row{length})).second"),
                "no line twice",
            );
        }
        let mut after = String::from(if repeat.rows == Rows::Lines && !repeat.until.is_empty() {
            "end_line();\n"
        } else {
            ""
        });
        if let Some(graph) = &repeat.graph {
            let ([from, to], kind) = (graph.ends.map(|end| format!("v[{end}].value")), graph.kind);
            code += "vector<Edge> edges;\n";
            row.extend(kind.loopless.then(|| require(&format!("{from} != {to}"), "no loop")));
            row.extend(kind.ordered.then(|| require(&format!("{from} <= {to}"), "the lower end first")));
            row += &format!("edges.emplace_back({from}, {to});\n");
            let flags =
                [kind.directed, kind.connected, kind.acyclic, kind.simple].map(|flag| flag.to_string());
            after += &format!("check_graph(edges, {}, {});\n", expression(&graph.vertices), flags.join(", "));
        }
        code + &braced(&format!("for (; {has_row}; rows{length}++)"), &row) + &after
    }
}

fn line_break(variable: &Variable) -> &'static str {
    if variable.wraps { "allow_line_break();\n" } else { "" }
}

fn follow(variable: &Variable, id: Id, value: &str) -> String {
    let direction = match variable.order {
        _ if variable.is_unordered() => return String::new(),
        Order::Any => 0,
        Order::Ascending => 1,
        Order::Descending => -1,
    };
    format!("v[{id}].follow({value}, {direction}, {});\n", variable.distinct)
}

fn condition(rule: &Condition) -> String {
    let sign = match rule.comparison {
        Comparison::AtMost => "<=",
        Comparison::AtLeast => ">=",
        Comparison::Differs => "!=",
    };
    require(&format!("{} {sign} {}", expression(&rule.left), expression(&rule.right)), &rule.text)
}

fn expression(expr: &Expr) -> String {
    match expr {
        Expr::Variable(id) => format!("v[{id}].value"),
        Expr::Sum(id) => format!("v[{id}].sum"),
        Expr::Position(id) => format!("(Number)v[{id}].items.size()"),
        Expr::Element(id, position) => format!("v[{id}].item({})", expression(position)),
        Expr::Apply(operator, parts) => {
            let name = match operator {
                Operator::Add => "add",
                Operator::Subtract => "subtract",
                Operator::Multiply => "multiply",
                Operator::Divide => "divide",
                Operator::Remainder => "modulo",
                Operator::Power => "power",
                Operator::Min => "least",
                Operator::Max => "greatest",
            };
            format!("{name}({}, {})", expression(&parts[0]), expression(&parts[1]))
        }
        number => match number.value(&Values::new(0)) {
            small if small.unsigned_abs() <= i64::MAX as u128 => format!("{small}LL"),
            large => format!("value_of(\"{large}\")"),
        },
    }
}

fn require(holds: &str, rule: &str) -> String {
    format!("require({holds}, {});\n", c_literal(rule.as_bytes()))
}

fn words(words: &[String]) -> String {
    let listed: Vec<_> = words.iter().map(|word| format!("string({})", c_literal(word.as_bytes()))).collect();
    format!("{{{}}}", listed.join(", "))
}

fn braced(head: &str, body: &str) -> String {
    let indented: String = body.lines().map(|line| format!("    {line}\n")).collect();
    format!("{head} {{\n{indented}}}\n").trim_start().into()
}
