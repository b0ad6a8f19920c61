// Sends each form to the JSON API, and shows the answer beside it. Data enters the page only as text.
"use strict";

// Throws an error whose message is for the user.
async function post(path, body) {
  const headers = { "Content-Type": "application/json", "Accept-Language": document.documentElement.lang };
  let response, answer;
  try {
    response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new Error(document.getElementById("no-answer").content.textContent);
  }
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function say(output, text, hasFailed = false) {
  output?.classList.toggle("failed", hasFailed);
  output?.replaceChildren(...(text ? [text] : []));
}

function fieldsOf(form, button) {
  const valueOf = (field) => {
    if (field.type === "number") return field.value === "" ? null : field.valueAsNumber;
    return "json" in field.dataset ? JSON.parse(field.value) : field.value;
  };
  const fields = [...form.elements].filter((field) => field.name && (field.type !== "submit" || field === button));
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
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
    if (form.closest("[data-live]") && document.activeElement.matches("input")) document.activeElement.blur();
    say(output, show ? `${done} ${answer[show]}` : done);
  } catch (error) {
    say(output, error.message, true);
  } finally {
    form.ariaBusy = null;
  }
});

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
