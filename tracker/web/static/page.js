// The server draws the page. This puts each part in its place, and sends the taps back.

const SILENCE_MS = 40_000; // the server speaks every 15 seconds
const RETRY_MS = 1_500;
const TAP_MS = 5_000;
const SETTLE_MS = 350;

const { link } = document.body.dataset;
const byId = (id) => document.getElementById(id);
const ask = byId("ask");
const dialog = document.querySelector("dialog");

// Listening

const drawn = {};
let events, timer;

function connect() {
  hangUp();
  events = new EventSource(`${link}/events?lang=${document.documentElement.lang}`);
  timer = setTimeout(recover, SILENCE_MS);
  events.addEventListener("parts", ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(recover, SILENCE_MS);
    setTrouble(null);
    for (const [id, html] of Object.entries(JSON.parse(data))) fill(id, html);
    fitTable();
  });
  events.addEventListener("end", ({ data }) => wait(JSON.parse(data)));
  events.addEventListener("error", recover);
}

function hangUp() {
  events?.close();
  clearTimeout(timer);
}

async function recover() {
  const broken = events;
  hangUp();
  // An event stream does not say why it failed, so ask whether the link still holds.
  const reply = await request(link, { method: "HEAD" });
  if (events === broken) wait(reply?.status === 404 ? "closed" : "offline");
}

function wait(trouble) {
  hangUp();
  setTrouble(trouble);
  if (trouble === "closed") for (const id in drawn) fill(id, "");
  // A closed link opens again if the GM comes back to this fight, or redoes an arrival.
  if (trouble !== "replaced") timer = setTimeout(connect, RETRY_MS * (trouble === "closed" ? 4 : 1));
}

function request(url, options) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), TAP_MS);
  return fetch(url, { ...options, signal: abort.signal }).catch(() => null);
}

// Showing

function fill(id, html) {
  if (drawn[id] === html) return; // what he has typed or unfolded stays
  const part = byId(id);
  const unfolded = [...part.querySelectorAll("details[open]")].map((each) => each.dataset.keep);
  const before = { ...part.querySelector("form")?.dataset };
  const scrolled = part.querySelector(".targets")?.scrollLeft ?? 0;
  part.innerHTML = drawn[id] = html;
  for (const each of part.querySelectorAll("details")) each.open = unfolded.includes(each.dataset.keep);

  const form = part.querySelector("form");
  if (!form) return;
  const target = form.querySelector('.targets [aria-pressed="true"]');
  target?.parentElement.scrollTo(scrolled, 0);
  target?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (form.dataset.topic !== before.topic) {
    // The second half of a double tap must not answer the question that comes next.
    form.inert = true;
    setTimeout(() => (form.inert = false), SETTLE_MS);
  }
}

// Nobody scrolls a shared screen, so its text is as large as lets every fighter show.
function fitTable() {
  const [{ style }, roster] = [document.documentElement, byId("roster")];
  style.fontSize = "";
  if (!document.body.matches(".table") || innerWidth < 900) return;
  for (let size = innerWidth / 60; size >= 11; size *= 0.93) {
    style.fontSize = `${size}px`;
    if (roster.scrollHeight <= roster.clientHeight) return;
  }
}

function setTrouble(trouble) {
  for (const id of ["offline", "closed", "replaced"]) byId(id).hidden = id !== trouble;
  ask.inert = Boolean(trouble);
}

function flash(id) {
  byId(id).hidden = false;
  setTimeout(() => (byId(id).hidden = true), 3_000);
}

// Answering

async function send(form, button) {
  const { verb, key } = button.dataset;
  if (form.classList.contains("busy") || (verb === "aim" && button.matches("[aria-pressed=true]"))) return;
  const fields = verb === "roll" ? [] : [...form.querySelectorAll("input")];
  const numbers = fields.map((field) => field.valueAsNumber);
  const body = JSON.stringify({ stamp: form.dataset.stamp, verb, key, numbers });
  form.classList.add("busy");
  const reply = await request(`${link}/tap`, { method: "POST", body });
  if (!reply?.ok) flash(reply?.status === 409 ? "stale" : "failed");
  if (!reply) connect();
  setTimeout(() => form.classList.remove("busy"), SETTLE_MS); // by then its successor has come
}

function enterFace(form, face) {
  const fields = [...form.querySelectorAll("input")];
  if (fields.every((field) => field.value)) for (const field of fields) field.value = "";
  fields.find((field) => !field.value).value = face;
}

ask.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, event.submitter);
});

ask.addEventListener("click", ({ target }) => {
  if (target.matches("[data-face]")) enterFace(target.form, target.dataset.face);
  if (target.matches("input")) target.value = "";
  if (target.matches(".rule")) {
    dialog.firstElementChild.replaceChildren(target.nextElementSibling.content.cloneNode(true));
    dialog.showModal();
  }
});

dialog.addEventListener("click", () => dialog.close());
byId("replaced").addEventListener("click", connect);
// A phone that slept may hold a dead connection, and not know it.
document.addEventListener("visibilitychange", () => document.hidden || connect());
window.addEventListener("online", connect);
window.addEventListener("resize", fitTable);
connect();
