// Nobody scrolls a shared screen, so each of its panels gets the largest text that shows it whole.

const WIDE = matchMedia("(min-width: 900px)");
const LINES_TO_A_SCREEN = { roster: 42, scene: 40, reveal: 38, latest: 40 };
const SMALLEST_PX = 4;

export function fitTable() {
  if (!document.body.matches(".table")) return;
  for (const [id, lines] of Object.entries(LINES_TO_A_SCREEN)) {
    const panel = document.getElementById(id);
    panel.style.fontSize = "";
    if (WIDE.matches) fit(panel, Math.min(innerHeight, innerWidth * 0.6) / lines);
  }
}

function fit(panel, largest) {
  for (let size = largest; size >= SMALLEST_PX; size *= 0.95) {
    panel.style.fontSize = `${size}px`;
    if (panel.scrollHeight <= panel.clientHeight) return;
  }
}

// An alert or a longer footer takes room from the panels, as a smaller window does.
new ResizeObserver(() => requestAnimationFrame(fitTable)).observe(document.querySelector("main"));
