// Shows one test to the teacher. Data enters the page only as text nodes.
"use strict";

const viewer = document.getElementById("viewer");
const testsByProblem = new Map();

// A page that is opened from a file may load a script beside it, but may not fetch one.
async function testsOf(folder, problem) {
  if (!testsByProblem.has(problem)) {
    await new Promise((done) => {
      const source = { src: `${folder}tests-${problem}.js`, onload: done, onerror: done };
      document.head.append(Object.assign(document.createElement("script"), source));
    });
  }
  return testsByProblem.get(problem) ?? [];
}

// `run` is what one program did on the test, if the page is about one.
async function showTest(folder, problem, name, run) {
  const missing = { text: "", note: viewer.dataset.missing };
  const test = (await testsOf(folder, problem)).find((test) => test.name === name);
  const files = [test?.input ?? missing, test?.answer ?? missing, run?.output];
  viewer.querySelector("h2").textContent = `Test ${name}`;
  viewer.querySelector("p").textContent = run?.result ?? "";
  viewer.querySelector(".note").hidden = !run?.isOutOfDate;
  viewer.querySelectorAll("figure").forEach((figure, index) => {
    figure.hidden = !files[index];
    figure.querySelector("pre").textContent = files[index]?.text ?? "";
    figure.querySelector("small").textContent = files[index]?.note ?? "";
  });
  viewer.showModal();
}
