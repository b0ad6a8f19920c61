// Builds the scoreboard and the heat maps, a page of rows at a time. Data enters the page only as text nodes.
"use strict";

const PAGE_ROWS = 100;
const lang = document.documentElement.lang;
const students = JSON.parse(document.getElementById("students").textContent);
const scoreboard = document.getElementById("scoreboard");
const headings = [...scoreboard.querySelectorAll("th[data-by]")];
const search = scoreboard.querySelector("input");
const words = scoreboard.querySelector("table").dataset;
const collator = new Intl.Collator(lang, { numeric: true });
const signs = new Map([...document.querySelectorAll("#legend .sign")].map((sign) =>
  [sign.textContent, { tone: sign.classList[1], words: sign.nextElementSibling.textContent }]));

let sorted = students;
let shown = students;
let printing = false;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function link(student, problem, text) {
  const place = problem === null ? "" : `#p${problem + 1}`;
  return student.page ? element("a", { href: student.page + place }, text) : text;
}

// So that "duc" finds "Đức".
function plain(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d");
}

function scoreboardCell(student, { by, index }) {
  if (by === "id") return element("th", { scope: "row" }, link(student, null, student.id));
  if (by === "name") return element("td", { className: "name" }, student.name);
  const mark = student[by][index];
  if (!mark) return element("td", {});
  const text = by === "cells" ? link(student, Number(index), mark.text) : mark.text;
  const cell = element("td", { className: `n ${by} ${mark.tone}` }, text);
  if (mark.appeal) cell.append(element("small", { className: "appeal" }, mark.appeal));
  for (const note of mark.notes ?? []) cell.append(element("small", {}, note));
  if (mark.warned) cell.append(element("small", {}, `⚠ ${words.warning}`));
  return cell;
}

function heatRow(student, problem, tests, limit) {
  const entry = student.cells[problem];
  const who = `${student.id} ${student.name}`.trim();
  const gauge = { max: limit, low: limit / 2, high: limit * 0.9, optimum: 0, value: entry.ms };
  const time = entry.ms === null ? [] : [element("meter", gauge), ` ${entry.ms} ms`];
  const square = (sign, test) => {
    const look = signs.get(sign);
    if (!look) return element("td", {}, sign);
    // Thousands of squares would trap the keyboard, which reaches each test through the student's name.
    const opens = element("a", { href: `${student.page}#p${problem + 1}-t${test + 1}`, tabIndex: -1 }, sign);
    return element("td", { className: look.tone, title: `${tests[test]}: ${look.words}` }, opens);
  };
  const squares = entry.signs
    ? [...entry.signs].map(square)
    : [element("td", { className: `untested ${entry.tone}`, colSpan: tests.length }, entry.appeal ?? entry.text)];
  const name = element("th", { scope: "row", title: who }, link(student, problem, who));
  return element("tr", {}, name, element("td", { className: "time" }, ...time), ...squares);
}

// A table of the students who are shown. It is built only while it can be seen.
function pagedTable(section, belongs, row) {
  const pager = section.querySelector(".pager");
  const [previous, place, next] = pager.children;
  let start = 0;
  let wasOpen;
  const draw = (from = start) => {
    wasOpen = section.open;
    const all = section.open === false ? [] : shown.filter(belongs);
    start = from < all.length ? from : 0;
    const page = printing ? all : all.slice(start, start + PAGE_ROWS);
    const nobody = element("tr", {}, element("td", { colSpan: headings.length }, words.nobody));
    section.querySelector("tbody").replaceChildren(...(shown.length ? page.map(row) : [nobody]));
    place.value = `${start + 1}–${start + page.length} / ${all.length}`;
    pager.hidden = all.length <= PAGE_ROWS;
    // Not `disabled`, which would take the keyboard's focus away.
    previous.ariaDisabled = start === 0;
    next.ariaDisabled = start + PAGE_ROWS >= all.length;
  };
  for (const [button, step] of [[previous, -PAGE_ROWS], [next, PAGE_ROWS]]) {
    button.addEventListener("click", () => button.ariaDisabled === "true" || draw(start + step));
  }
  // The event comes late, and drawing again would take the focus from a row.
  section.addEventListener("toggle", () => section.open === wasOpen || draw());
  return { draw, start: () => start };
}

const tables = [
  pagedTable(scoreboard, () => true, (student) =>
    element("tr", {}, ...headings.map((heading) => scoreboardCell(student, heading.dataset)))),
  ...[...document.querySelectorAll("#problems details")].map((section, problem) => {
    const tests = [...section.querySelectorAll(".names span")].map((name) => name.textContent);
    section.querySelectorAll(".opens").forEach((button, test) =>
      button.addEventListener("click", () => showTest("report/", problem + 1, tests[test])));
    const row = (student) => heatRow(student, problem, tests, Number(section.dataset.limit));
    return pagedTable(section, (student) => student.page, row);
  }),
];

function refresh() {
  const wanted = plain(search.value).split(/\s+/);
  shown = sorted.filter((student) => wanted.every((word) => student.plain.includes(word)));
  tables.forEach(({ draw }) => draw(0));
}

function sortBy(heading, wanted) {
  const { by, index } = heading.dataset;
  const isText = index === undefined;
  const descending = wanted ?? (heading.ariaSort ? heading.ariaSort === "ascending" : !isText);
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = descending ? "descending" : "ascending";
  // Vietnamese lists go by the given name, which comes last.
  const text = (student) =>
    by === "name" && lang === "vi" ? `${student.name.split(" ").pop()} ${student.name}` : student[by];
  const key = isText ? (student) => text(student).trim() || null : (student) => student[by][index]?.score ?? null;
  const compare = isText ? collator.compare : (a, b) => a - b;
  // Those without a value come last in both directions.
  const order = ([a], [b]) =>
    a === null || b === null ? (a === null) - (b === null) : compare(a, b) * (descending ? -1 : 1);
  sorted = students.map((student) => [key(student), student]).sort(order).map(([, student]) => student);
  refresh();
}

students.forEach((student) => (student.plain = plain(`${student.id} ${student.name}`)));
headings.forEach((heading) => heading.addEventListener("click", () => sortBy(heading)));
search.addEventListener("input", refresh);
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    printing = event === "beforeprint";
    tables.forEach(({ draw }) => draw());
  });
}
refresh();
