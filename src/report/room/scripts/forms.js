// Sends each form to the JSON API, and shows the answer beside it. Data enters the page only as text.
"use strict";

// Throws an error whose message is for the user. A file is sent as it is.
async function post(path, body) {
  const isFile = body instanceof Blob;
  const kind = isFile ? "application/octet-stream" : "application/json";
  const headers = { "Content-Type": kind, "Accept-Language": document.documentElement.lang };
  let response, answer;
  try {
    response = await fetch(path, { method: "POST", headers, body: isFile ? body : JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new Error(document.getElementById("no-answer").content.textContent);
  }
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

function say(output, text, hasFailed = false) {
  output?.classList.toggle("failed", hasFailed);
  output?.replaceChildren(...(text ? [text] : []));
}

function isEdited(field) {
  if (field.options) return [...field.options].some((option) => option.selected !== option.defaultSelected);
  return field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// A form with `data-changes` sends only what was edited. Fields inside a `data-row` go under that name in `rows`.
function fieldsOf(form, button) {
  const valueOf = (field) => {
    if (field.type === "checkbox") return field.checked;
    if (field.type === "number") return field.value === "" ? null : field.valueAsNumber;
    return "json" in field.dataset ? JSON.parse(field.value) : field.value;
  };
  const body = {};
  for (const field of form.elements) {
    if (!field.name || (field.type === "submit" && field !== button)) continue;
    if ("changes" in form.dataset && !isEdited(field)) continue;
    const row = field.closest("[data-row]")?.dataset.row;
    const target = row ? ((body.rows ??= Object.create(null))[row] ??= {}) : body;
    target[field.name] = valueOf(field);
  }
  return body;
}

// Computers are shared, so a student's drafts go when they sign out or somebody else signs in.
function forgetDrafts(isKept = () => false) {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith("draft ") && !isKept(key)) localStorage.removeItem(key);
  }
}

addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const { api, then, done = "", show } = form.dataset;
  if (!api) return;
  event.preventDefault();
  if (form.ariaBusy === "true" || (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm))) return;
  const output = form.querySelector("output");
  form.ariaBusy = "true";
  say(output, "");
  try {
    const answer = await post(api, fieldsOf(form, submitter));
    if (api === "/api/logout") forgetDrafts();
    if (then) return location.replace(then);
    if (form.elements.text) form.reset();
    // A part of the page is not swapped while a field in it has the focus.
    if (document.activeElement.matches("[data-live] input")) document.activeElement.blur();
    say(output, show ? `${done} ${answer[show]}`.trim() : done);
  } catch (error) {
    say(output, error.message, true);
  } finally {
    form.ariaBusy = null;
  }
});

// A contest must not start on rules that stand in the form and were never saved.
addEventListener("change", ({ target }) => target.closest("[data-autosave]")?.requestSubmit());

function openStudent({ student, name, minutes }) {
  const dialog = document.getElementById("student");
  dialog.querySelector("h2").textContent = `${student} ${name}`;
  dialog.querySelectorAll("[name=student]").forEach((field) => (field.value = student));
  dialog.querySelectorAll("output").forEach((output) => say(output, ""));
  dialog.querySelector("[name=minutes]").value = minutes;
  dialog.showModal();
}

addEventListener("click", ({ target: { dataset } }) => {
  if (dataset?.student) openStudent(dataset);
  if (dataset?.lang) {
    document.cookie = `lang=${dataset.lang}; path=/; SameSite=Lax`;
    location.reload();
  }
});
