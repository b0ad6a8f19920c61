//! A statement's Markdown as LaTeX, which ICPC's and Polygon's formats want.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

fn events(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH)
}

pub fn pictures(markdown: &str) -> Vec<String> {
    let name = |event| {
        if let Event::Start(Tag::Image { dest_url, .. }) = event { Some(dest_url.to_string()) } else { None }
    };
    events(markdown).filter_map(name).collect()
}

/// The title is left out, since both formats keep it apart.
pub fn to_latex(markdown: &str) -> String {
    let (mut latex, mut is_hidden, mut is_verbatim) = (String::new(), false, false);
    for event in events(markdown) {
        let part = match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) if latex.is_empty() => {
                is_hidden = true;
                continue;
            }
            Event::End(TagEnd::Heading(_) | TagEnd::Image) if is_hidden => {
                is_hidden = false;
                continue;
            }
            _ if is_hidden => continue,
            Event::Start(tag) => {
                (is_verbatim, is_hidden) =
                    (matches!(tag, Tag::CodeBlock(_)), matches!(tag, Tag::Image { .. }));
                opening(tag)
            }
            Event::End(tag) => {
                is_verbatim = false;
                if matches!(tag, TagEnd::TableHead | TagEnd::TableRow) {
                    latex.truncate(latex.trim_end_matches(" & ").len().max(latex.len().saturating_sub(3)));
                }
                closing(tag).into()
            }
            Event::Text(text) if is_verbatim => text.to_string(),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => escaped(&text),
            Event::Code(code) => format!("\\texttt{{{}}}", escaped(&code)),
            Event::InlineMath(formula) => format!("${formula}$"),
            Event::DisplayMath(formula) => format!("\\[{formula}\\]"),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\\\\n".into(),
            _ => continue,
        };
        latex += &part;
    }
    latex
}

fn opening(tag: Tag) -> String {
    match tag {
        Tag::Heading { .. } => "\\section*{",
        Tag::Emphasis => "\\emph{",
        Tag::Strong => "\\textbf{",
        Tag::CodeBlock(_) => "\\begin{verbatim}\n",
        Tag::List(Some(_)) => "\\begin{enumerate}\n",
        Tag::List(None) => "\\begin{itemize}\n",
        Tag::Item => "\\item ",
        Tag::Table(columns) => {
            let column = format!("p{{{:.2}\\textwidth}}|", 0.85 / columns.len() as f64);
            return format!("\\begin{{tabular}}{{|{}}}\n\\hline\n", column.repeat(columns.len()));
        }
        Tag::Image { dest_url, .. } => {
            return format!("\\includegraphics[width=0.5\\textwidth]{{{dest_url}}}");
        }
        _ => "",
    }
    .into()
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Paragraph => "\n\n",
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::Emphasis | TagEnd::Strong => "}",
        TagEnd::CodeBlock => "\\end{verbatim}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::Item => "\n",
        TagEnd::Table => "\\end{tabular}\n\n",
        TagEnd::TableHead | TagEnd::TableRow => " \\\\\n\\hline\n",
        TagEnd::TableCell => " & ",
        _ => "",
    }
}

pub fn escaped(text: &str) -> String {
    let letter = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => "\\textbackslash{}".into(),
        '^' | '~' => format!("\\{letter}{{}}"),
        '<' | '>' => format!("${letter}$"),
        _ => letter.to_string(),
    };
    text.chars().map(letter).collect()
}
