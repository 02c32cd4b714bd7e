// The stream of parts from the GM's computer, and what to do when it breaks.

import { blank, byId, draw } from "./drawing.js";

const SILENCE_MS = 40_000; // the server speaks every 15 seconds
const RETRY_MS = 1_500;
const REQUEST_MS = 5_000;
const QUEUED_MS = 800;

const { link } = document.body.dataset;
let events, timer;

// A browser opens only six connections to one address, so a page that nobody sees holds none.
export function connect() {
  hangUp();
  if (document.hidden) return;
  events = new EventSource(`${link}/events?lang=${document.documentElement.lang}`);
  timer = setTimeout(recover, REQUEST_MS);
  events.addEventListener("parts", ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(recover, SILENCE_MS);
    setTrouble(null);
    draw(JSON.parse(data));
  });
  events.addEventListener("end", ({ data }) => wait(JSON.parse(data)));
  events.addEventListener("error", recover);
}

export async function sendTap(tap) {
  // Six pages in sight leave no connection for a tap: this one then gives up its own for a moment.
  const makingRoom = setTimeout(hangUp, QUEUED_MS);
  const reply = await request(`${link}/tap`, { method: "POST", body: JSON.stringify(tap) });
  clearTimeout(makingRoom);
  if (!reply || events.readyState === EventSource.CLOSED) connect();
  return reply;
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
  if (trouble === "closed") blank();
  // A closed link opens again if the GM comes back to this fight, or redoes an arrival.
  if (trouble !== "replaced") timer = setTimeout(connect, RETRY_MS * (trouble === "closed" ? 4 : 1));
}

function request(url, options) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), REQUEST_MS);
  return fetch(url, { ...options, signal: abort.signal }).catch(() => null);
}

function setTrouble(trouble) {
  for (const id of ["offline", "closed", "replaced"]) byId(id).hidden = id !== trouble;
  byId("ask").inert = Boolean(trouble);
}

byId("replaced").addEventListener("click", connect);
document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("offline", () => wait("offline"));
