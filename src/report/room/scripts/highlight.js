// Colours a source's comments, strings, numbers and keywords. It need not compile.
"use strict";

const C_LIKE = {
  comment: String.raw`//.*|/\*[^]*?(?:\*/|$(?![^]))`,
  string: String.raw`"(?:\\.|[^"\n])*"?|'(?:\\.|[^'\n])*'?`,
  keyword: `auto bool boolean break case char class const continue default do double else enum false final float fn for
    func function if impl import int let long match mut namespace new package private public range return short sizeof
    static string struct switch template true typedef unsigned use using var void while`,
  flags: "g",
};
const PYTHON = {
  comment: "#.*",
  string: String.raw`"""[^]*?"""|'''[^]*?'''|${C_LIKE.string}`,
  keyword: `and as break class continue def del elif else except False finally for from global if import in is lambda
    None nonlocal not or pass raise return True try while with yield`,
  flags: "g",
};
const PASCAL = {
  comment: String.raw`//.*|\{[^}]*\}?|\(\*[^]*?(?:\*\)|$(?![^]))`,
  string: String.raw`'[^'\n]*'?`,
  keyword: `and array begin boolean case char const div do downto else end false for function if int64 integer longint
    mod not of or procedure program real record repeat string then to true type until uses var while`,
  flags: "gi",
};
// Colouring a larger source would make typing slow.
const MOST_COLOURED = 60000;

// Returns the nodes that show `text`.
function highlighted(text, ending) {
  if (text.length > MOST_COLOURED) return [text];
  const { comment, string, keyword, flags } = { py: PYTHON, pypy: PYTHON, pas: PASCAL }[ending] ?? C_LIKE;
  const words = keyword.split(/\s+/).join("|");
  const parts = { comment, string, number: String.raw`\b\d[\w.']*`, keyword: String.raw`#\w+|\b(?:${words})\b` };
  const pattern = Object.entries(parts).map(([kind, part]) => `(?<${kind}>${part})`).join("|");
  const nodes = [];
  let end = 0;
  for (const match of text.matchAll(new RegExp(pattern, flags))) {
    const className = Object.keys(parts).find((kind) => match.groups[kind]);
    const span = Object.assign(document.createElement("span"), { className, textContent: match[0] });
    nodes.push(text.slice(end, match.index), span);
    end = match.index + match[0].length;
  }
  return [...nodes, text.slice(end)];
}
