// What a player's taps do: answer the question, or explain a word.

import { sendTap } from "./connection.js";
import { byId, SETTLE_MS } from "./drawing.js";

const FLASH_MS = 3_000;

const dialog = document.querySelector("dialog");

async function send(form, button) {
  const { verb, key, hold } = button.dataset;
  if (form.matches(".busy") || (verb === "aim" && button.matches("[aria-pressed=true]"))) return;
  const fields = ["dice", "number"].includes(verb) ? [...form.querySelectorAll("input")] : [];
  const numbers = fields.map((field) => field.valueAsNumber);
  form.classList.add("busy");
  const reply = await sendTap({ stamp: form.dataset.stamp, verb, key, numbers, hold: hold === "" });
  if (!reply?.ok) flash(reply?.status === 409 ? "stale" : "failed");
  setTimeout(() => form.classList.remove("busy"), SETTLE_MS); // by then its successor has come
}

function flash(id) {
  byId(id).hidden = false;
  setTimeout(() => (byId(id).hidden = true), FLASH_MS);
}

function enterFace(form, face) {
  const fields = [...form.querySelectorAll("input")];
  if (fields.every((field) => field.value)) for (const field of fields) field.value = "";
  fields.find((field) => !field.value).value = face;
}

function explain(button) {
  dialog.firstElementChild.replaceChildren(button.nextElementSibling.content.cloneNode(true));
  dialog.setAttribute("aria-label", dialog.querySelector("h2").textContent);
  dialog.showModal();
  dialog.firstElementChild.scrollTo(0, 0);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, event.submitter);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("dialog")) dialog.close();
  else if (target.closest(".explain")) explain(target.closest(".explain"));
  else if (target.matches("[data-face]")) enterFace(target.form, target.dataset.face);
  else if (target.matches("input")) target.value = "";
  else if (target.matches(".fold")) target.setAttribute("aria-expanded", target.matches("[aria-expanded=false]"));
});
