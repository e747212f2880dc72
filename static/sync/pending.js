// The menu's count of pending things. No page waits for it, and an old number is never left up.
import { ask } from "../panel/ask.js";

/** Edits on the map come in bursts, and one count after them is enough. */
const PAUSE_MS = 700;
const badge = document.querySelector(".menu .pending");
let request, timer;

async function count() {
  request?.abort();
  request = new AbortController();
  const { signal } = request;
  const { things } = await ask(badge.dataset.url, { signal });
  if (!signal.aborted) badge.textContent = things ? things.toLocaleString("en") : "";
}

addEventListener("written", () => {
  request?.abort();
  clearTimeout(timer);
  badge.textContent &&= "…";
  timer = setTimeout(count, PAUSE_MS);
});
document.addEventListener("visibilitychange", () => document.hidden || count());
if ("unknown" in badge.dataset) count();
