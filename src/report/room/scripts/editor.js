// The editor of a problem's page: its draft, handing in, and runs on an input of the student's own.

const form = document.getElementById("program");
const [source, language, input, receipt] = ["source", "language", "input", "receipt"].map((id) => document.getElementById(id));
const coloured = form.querySelector(".editor pre");
const { problem } = form.dataset;
const draftKey = ["draft", className, account, round, problem].map(encodeURIComponent).join(" ");

// `file` is the chosen file until its text is edited. `key` names the upload until it has a receipt.
let { file, key, ...saved } = JSON.parse(localStorage.getItem(draftKey)) ?? {};
let tabLeaves = false;

const ending = () => language.value.split(" ")[0];

function show() {
  // The last lines leave room for the field's scroll bar.
  coloured.replaceChildren(...highlighted(`${source.value}\n\n\n`, ending()));
  coloured.scrollTo(source.scrollLeft, source.scrollTop);
}

function save() {
  try {
    const draft = { source: source.value, language: language.value, input: input.value, file, key };
    localStorage.setItem(draftKey, JSON.stringify(draft));
    localStorage.setItem("language", language.value);
  } catch {
    // A browser whose storage is full can still hand in.
  }
}

function edited() {
  file = key = undefined;
  show();
  save();
}

// A chosen file is sent byte for byte, since its text may be in any encoding.
function program() {
  if (file) return { problem, file: file.name, source_base64: file.base64 };
  return { problem, file: `${problem}.${ending()}`, source: source.value };
}

async function choose(chosen) {
  const own = chosen.name.split(".").pop().toLowerCase();
  const option = [...language.options].find(({ value }) => value.split(" ").includes(own));
  if (!option) return say(receipt, `${chosen.name}: ${form.dataset.wrongType}`, true);
  if (chosen.size > form.dataset.most) return say(receipt, `${chosen.name}: ${form.dataset.tooLarge}`, true);
  const bytes = new Uint8Array(await chosen.arrayBuffer());
  language.value = option.value;
  source.value = await new Promise((done) => {
    // This reader follows a byte-order mark.
    const reader = new FileReader();
    reader.onload = () => done(reader.result);
    reader.readAsText(chosen);
  });
  edited();
  file = { name: chosen.name, base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
  save();
  say(receipt, "");
}

async function handIn(event) {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  if (new Blob([source.value]).size > form.dataset.most && !file) return say(receipt, form.dataset.tooLarge, true);
  // Sending it again after a lost answer then gives the same receipt, and uses no further submission.
  key ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  save();
  form.ariaBusy = "true";
  say(receipt, "");
  try {
    const { id } = await post("/api/submissions", { ...program(), key });
    key = undefined;
    save();
    say(receipt, `${form.dataset.received} ${id}`);
    refresh();
  } catch (error) {
    say(receipt, error.message, true);
  }
  form.ariaBusy = null;
}

async function run({ target: button }) {
  const ran = document.getElementById("ran");
  button.disabled = true;
  say(ran, form.dataset.busy);
  const text = input.value.endsWith("\n") || !input.value ? input.value : `${input.value}\n`;
  const result = await post("/api/runs", { ...program(), input: text }).catch(({ message }) => ({ message, verdict: "ERROR" }));
  say(ran, result.message, Boolean(result.verdict));
  for (const name of ["output", "errors"]) {
    const shownText = document.getElementById(name);
    shownText.textContent = result[name] ?? "";
    shownText.closest("figure").hidden = !result[name];
  }
  button.disabled = false;
  button.focus();
}

function type(event) {
  const before = source.value.slice(0, source.selectionStart);
  const indent = before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]*/)[0];
  const inserted = { Tab: tabLeaves || event.shiftKey ? "" : "    ", Enter: indent && `\n${indent}` }[event.key];
  tabLeaves = event.key === "Escape";
  if (event.key === "Enter" && event.ctrlKey) {
    event.preventDefault();
    document.getElementById("submit")?.click();
  } else if (inserted && !event.isComposing && document.execCommand("insertText", false, inserted)) {
    // Unlike setting the value, that command keeps the history for undoing.
    event.preventDefault();
  }
}

source.value = saved.source ?? "";
input.value = saved.input ?? "";
language.value = saved.language ?? localStorage.getItem("language") ?? language.value;
if (!language.value) language.selectedIndex = 0;
show();

source.addEventListener("input", edited);
source.addEventListener("keydown", type);
source.addEventListener("scroll", () => coloured.scrollTo(source.scrollLeft, source.scrollTop));
language.addEventListener("change", edited);
input.addEventListener("input", save);
form.addEventListener("submit", handIn);
document.getElementById("run").addEventListener("click", run);
document.getElementById("file").addEventListener("change", async ({ target }) => {
  if (target.files[0]) await choose(target.files[0]);
  // The same file can then be chosen again after it has been edited elsewhere.
  target.value = "";
});
