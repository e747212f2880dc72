// Sends a file as soon as it is chosen. Its `.upload` element then has the address in `data-url`.

import { ask } from "./ask.js";

function send(box, file) {
  const { hold, maxBytes } = box.dataset;
  if (!file) return {};
  if (file.size > maxBytes) return { error: `${file.name} is larger than the limit of ${maxBytes / 2 ** 20} MB.` };
  const body = new FormData();
  body.set("file", file);
  return ask(hold, { body });
}

async function hold(box, chooser) {
  const [file] = chooser.files;
  const [input, output] = [box.querySelector("[type=hidden]"), box.querySelector("output")];
  Object.assign(output, { className: "", textContent: "Sending…" });
  const { note = "", name, url = "", error } = await send(box, file);
  if (file !== chooser.files[0]) return;
  if (error) chooser.value = "";
  Object.assign(output, { className: error ? "error" : "", textContent: error ?? (name ? `${name} is ready.` : "") });
  box.dataset.url = url;
  input.value = note;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

const sending = new Set();

document.addEventListener("change", ({ target }) => {
  const box = target.closest(".upload");
  if (!box) return;
  const job = hold(box, target).finally(() => sending.delete(job));
  sending.add(job);
});

// A form waits for its files, and stays if one is refused.
document.addEventListener(
  "submit",
  async (event) => {
    if (!sending.size) return;
    event.preventDefault();
    event.stopPropagation();
    await Promise.all(sending);
    // The browser ignores a submit that is asked for while one is under way.
    if (!event.target.querySelector(".upload .error")) setTimeout(() => event.target.requestSubmit(event.submitter));
  },
  { capture: true },
);
