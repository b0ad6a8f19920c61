// Keeps the reader's place in the report while the tab shows another page.

const PLACE = `place in ${location.pathname}`;
const folds = [...document.querySelectorAll("#problems details")];
const scrollers = [...document.querySelectorAll(".scroll")];
// With the rest restored, the same control is at the same position in this list.
const controls = () => [...document.querySelectorAll("a, button, input, summary")];
let lastControl = null;

function currentPlace() {
  const heading = headings.findIndex((own) => own.ariaSort);
  return {
    search: search.value,
    sort: heading < 0 ? null : [heading, headings[heading].ariaSort === "descending"],
    open: folds.map((fold) => fold.open),
    starts: tables.map((table) => table.start()),
    scrolled: scrollers.map((scroller) => [scroller.scrollLeft, scroller.scrollTop]),
    top: scrollY,
    focus: controls().indexOf(lastControl),
  };
}

function returnTo(place) {
  search.value = place.search;
  folds.forEach((fold, index) => (fold.open = place.open[index] ?? false));
  if (headings[place.sort?.[0]]) sortBy(headings[place.sort[0]], place.sort[1]);
  else refresh();
  tables.forEach((table, index) => table.draw(place.starts[index] ?? 0));
  scrollers.forEach((scroller, index) => scroller.scrollTo(...(place.scrolled[index] ?? [0, 0])));
  // A link to a section says itself where to go.
  if (location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") return;
  const focus = () => controls()[place.focus]?.focus({ preventScroll: true });
  scrollTo(0, place.top);
  focus();
  // Going to the address's section takes the focus away again.
  if (location.hash) addEventListener("load", () => setTimeout(focus));
}

// Some browsers do not focus a link that is clicked.
for (const event of ["focusin", "click"]) {
  addEventListener(event, ({ target }) => (lastControl = target.closest?.("a, button, input, summary")));
}
try {
  const storage = sessionStorage;
  addEventListener("pagehide", () => storage.setItem(PLACE, JSON.stringify(currentPlace())));
  if (storage.getItem(PLACE)) returnTo(JSON.parse(storage.getItem(PLACE)));
} catch {
  // A browser that forbids storage starts at the top.
}
