// Uploads the teacher's files, and opens the form for an appeal.
"use strict";

async function upload(form, files) {
  const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const output = form.querySelector("output");
  for (const [index, file] of files.entries()) {
    say(output, `${form.dataset.sending} ${index + 1}/${files.length}`);
    const query = new URLSearchParams({ upload: key, path: file.webkitRelativePath || file.name });
    await post(`/api/teacher/uploads?${query}`, file);
  }
  try {
    return await post(form.dataset.upload, { upload: key });
  } catch (error) {
    // The server asks before it replaces anything.
    if (error.status !== 409) throw error;
    return confirm(error.message) ? post(form.dataset.upload, { upload: key, confirmed: true }) : {};
  }
}

addEventListener("change", async ({ target }) => {
  const form = target.closest("[data-upload]");
  if (!form || !target.files.length) return;
  const [output, files, choosers] = [form.querySelector("output"), [...target.files], form.querySelectorAll("input")];
  choosers.forEach((chooser) => (chooser.disabled = true));
  try {
    say(output, (await upload(form, files)).message);
  } catch (error) {
    say(output, error.message, true);
  }
  // Otherwise choosing the same file again, once it is mended, would be no change.
  target.value = "";
  choosers.forEach((chooser) => (chooser.disabled = false));
});

addEventListener("click", ({ target: { dataset } }) => {
  if (!dataset?.appeal) return;
  const dialog = document.getElementById("appeal");
  const form = dialog.querySelector("[data-api]");
  form.reset();
  const { student, problem, round, score } = form.elements;
  [student.value, problem.value, round.value, score.max] = [dataset.appeal, dataset.problem, dataset.round, dataset.most];
  dialog.querySelector("h2").textContent = `${dataset.appeal} · ${dataset.problem}`;
  say(form.querySelector("output"), "");
  dialog.showModal();
});
