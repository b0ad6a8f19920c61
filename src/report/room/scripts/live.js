// Keeps the page's clock running, and swaps the parts that are marked `data-live` when they have changed.
"use strict";

const { class: className, account, round } = document.getElementById("clock").dataset;
forgetDrafts((key) => key.startsWith(`draft ${className} ${encodeURIComponent(account)} `));

const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));
let clockReadAt = performance.now();
let isLoading = false;
let isStale = false;

function showClock() {
  const clock = document.querySelector("#clock time");
  if (!clock) return;
  const step = Number(clock.dataset.step);
  const time = Number(clock.dataset.time) + step * (performance.now() - clockReadAt);
  const seconds = Math.max(0, step > 0 ? Math.floor(time / 1000) : Math.ceil(time / 1000));
  const twoDigits = (count) => String(Math.floor(count) % 60).padStart(2, "0");
  clock.textContent = `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
  clock.classList.toggle("soon", step < 0 && seconds <= 300);
  if (step < 0 && time <= 0) refresh();
}

// What has been typed, opened, scrolled to or focused stays so.
function swap(part, fresh) {
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  for (const old of part.querySelectorAll("input[id], details[id]")) {
    const twin = fresh.querySelector(`#${CSS.escape(old.id)}`);
    if (twin && old.matches("details")) twin.open = old.open;
    else if (twin && isEdited(old)) Object.assign(twin, { value: old.value, checked: old.checked });
  }
  const scrolled = part.querySelector(".scroll")?.scrollLeft;
  if (part.ariaLive) {
    // A screen reader speaks only of changes inside the element that it knows.
    part.replaceChildren(...fresh.childNodes);
  } else {
    part.replaceWith(fresh);
  }
  if (scrolled) fresh.querySelector(".scroll")?.scrollTo(scrolled, 0);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function load() {
  const statement = document.getElementById("statement")?.dataset.version ?? "";
  const response = await fetch(location.href, { headers: { "Known-Statement": statement } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.status >= 500) return;
  // The page is no longer allowed, or another tab has signed somebody else in.
  if (page.getElementById("clock")?.dataset.account !== account) return location.reload();
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const part = document.getElementById(fresh.id);
    if (!part || shown.get(fresh.id) === fresh.outerHTML) continue;
    if (part.contains(document.activeElement) && document.activeElement.matches("input:not([type=checkbox])")) {
      document.activeElement.addEventListener("blur", refreshSoon, { once: true });
      continue;
    }
    shown.set(fresh.id, fresh.outerHTML);
    if (fresh.id === "clock") clockReadAt = performance.now();
    swap(part, fresh);
  }
}

// Events that come close together cost one request, and a hidden tab asks for nothing.
async function refresh() {
  isStale = true;
  if (isLoading) return;
  isLoading = true;
  while (isStale && !document.hidden) {
    isStale = false;
    document.getElementById("offline").hidden = await load().then(() => true, () => false);
    showClock();
    await new Promise((done) => setTimeout(done, 500));
  }
  isLoading = false;
}

// The click that took the focus away must land before its button is swapped.
function refreshSoon() {
  setTimeout(refresh, 300);
}

function hear(event) {
  if (event !== "scoreboard") refresh();
  // Every open scoreboard hears of a change at the same moment.
  else if (document.getElementById("board")) setTimeout(refresh, 2000 * Math.random());
}

if (window.SharedWorker) {
  const { port } = new SharedWorker("/assets/stream.js", { name: account });
  port.onmessage = ({ data }) => hear(data);
  addEventListener("pagehide", () => port.postMessage("leaving"));
} else {
  // Only the tab that is in view holds a connection.
  const script = Object.assign(document.createElement("script"), { src: "/assets/stream.js" });
  let close;
  const follow = () => (close?.(), (close = document.hidden ? null : listen(hear)));
  script.onload = () => (follow(), addEventListener("visibilitychange", follow));
  document.head.append(script);
}

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("visibilitychange", refresh);
setInterval(showClock, 250);
showClock();
