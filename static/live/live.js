// The parts of a page that ask a running game. The page itself never waits for one.
import { ask, newKey } from "../panel/ask.js";

const AFTER_ERROR_MS = 15000;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const shown = () => new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

async function follow(element) {
  let last;
  for (;;) {
    if (document.hidden) await shown();
    const { html, error, again = AFTER_ERROR_MS } = await ask(element.dataset.follow);
    if (error) element.textContent = error;
    // Left alone while it is the same, so that it keeps the focus and the selection.
    else if (html !== last) element.innerHTML = html.trim();
    last = html;
    await pause(again);
  }
}

document.querySelectorAll("[data-follow]").forEach(follow);

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.play) return;
  event.preventDefault();
  submitter.setAttribute("aria-busy", "true");
  const { html, error } = await ask(form.dataset.play, { body: new FormData(form, submitter), key: newKey() });
  submitter.removeAttribute("aria-busy");
  Object.assign(form.querySelector("[role=status]"), error ? { textContent: error } : { innerHTML: html });
  form.querySelector("select")?.focus();
});
