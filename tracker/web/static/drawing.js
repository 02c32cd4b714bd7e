// Puts each part in its place, and keeps what the reader had unfolded or focused.

import { fitTable } from "./fitting.js";
import { speakWhatIsNew } from "./speaking.js";

export const SETTLE_MS = 350;
export const byId = (id) => document.getElementById(id);

const drawn = {};

export function draw(parts) {
  const changed = Object.entries(parts).filter(([id, html]) => drawn[id] !== html);
  if (!changed.length) return;
  for (const [id, html] of changed) fill(byId(id), (drawn[id] = html));
  fitTable();
  speakWhatIsNew();
}

export function blank() {
  document.querySelector("dialog")?.close();
  draw(Object.fromEntries(Object.keys(drawn).map((id) => [id, ""])));
  byId("spoken").replaceChildren();
}

function fill(part, html) {
  const all = (selector) => [...part.querySelectorAll(selector)];
  const unfolded = all("details[open]").map((each) => each.dataset.keep);
  const shown = all("[data-once]").map((each) => each.dataset.once);
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const before = part.querySelector("form");
  part.innerHTML = html;

  for (const each of all("details")) each.open = unfolded.includes(each.dataset.keep);
  for (const each of all("[data-once]")) each.classList.toggle("new", !shown.includes(each.dataset.once));
  for (const each of all("[data-columns]")) each.style.setProperty("--columns", each.dataset.columns);
  const form = part.querySelector("form");
  if (form && form.dataset.topic === before?.dataset.topic) carryOver(before, form);
  else if (form) settle(form);
  const twin = focused && all(focused.tagName).find((each) => each.textContent === focused.textContent);
  twin?.focus({ preventScroll: true });
}

// The same question drawn again keeps the dice that were entered, and stays folded.
function carryOver(before, form) {
  const typed = before.querySelectorAll("input");
  form.querySelectorAll("input").forEach((field, n) => (field.value = typed[n]?.value ?? ""));
  form.querySelector(".fold")?.setAttribute("aria-expanded", before.querySelector(".fold").getAttribute("aria-expanded"));
  if (form.matches(".final") && !before.matches(".final")) settle(form);
}

// The second half of a double tap must not answer the question that comes next.
function settle(form) {
  form.inert = true;
  setTimeout(() => (form.inert = false), SETTLE_MS);
}
