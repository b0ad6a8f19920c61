// Opens a test of a submission, from its row or from an address such as #p1-t3.
"use strict";

// Where the tests' scripts are, if not beside the page.
const testsFolder = document.querySelector("[data-tests]")?.dataset.tests ?? "";

function openRow(button) {
  const section = button.closest("section");
  const { cells } = button.closest("tr");
  const { output = "", note = "" } = button.dataset;
  const isAccepted = cells[1].classList.contains("good");
  button.closest("details").open = true;
  button.focus();
  showTest(testsFolder, Number(section.id.slice(1)), button.textContent, {
    result: [cells[1].textContent, cells[5].textContent.trim()].filter(Boolean).join(": "),
    output: { text: output, note: isAccepted ? viewer.dataset.accepted : note },
    isOutOfDate: "outOfDate" in section.dataset,
  });
}

async function openAddress() {
  const [, problem, number] = location.hash.match(/^#p(\d+)-t(\d+)$/) ?? [];
  if (!problem) return;
  const name = (await testsOf(testsFolder, Number(problem)))[number - 1]?.name;
  const button = [...document.querySelectorAll(`#p${problem} .opens`)].find((own) => own.textContent === name);
  if (button) openRow(button);
}

addEventListener("click", ({ target }) => target.matches(".opens") && openRow(target));
addEventListener("hashchange", openAddress);
openAddress();
