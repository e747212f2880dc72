// Saves a snippet's text as soon as it is changed in the list.

import { ask, newKey } from "../panel/ask.js";

const list = document.getElementById("changelist-form");

async function save(box) {
  const { value } = box;
  const body = new URLSearchParams({ value, seen: box.dataset.seen });
  // keepalive: leaving the box by closing the page must still save it. It takes up to 64 KB.
  const keepalive = body.toString().length < 60_000;
  const { seen, error } = await ask(`${box.dataset.id}/text/`, { body, key: newKey(), keepalive });
  box.dataset.seen = seen ?? box.dataset.seen;
  box.toggleAttribute("data-edited", Boolean(error) || box.value !== value);
  const output = box.nextElementSibling ?? box.insertAdjacentElement("afterend", document.createElement("output"));
  Object.assign(output, { className: error ? "error" : "success", textContent: error || "Saved" });
}

// One at a time, since each save must know what the last one stored.
let saving = Promise.resolve();
list.addEventListener("input", ({ target }) => {
  if (target.matches("textarea")) target.toggleAttribute("data-edited", true);
});
list.addEventListener("focusout", ({ target }) => {
  if (target.matches("textarea[data-edited]")) saving = saving.then(() => save(target));
});
// A link waits for the save that leaving the box began.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!(link && event.isTrusted && list.querySelector("[data-edited]"))) return;
  event.preventDefault();
  saving.then(() => link.click());
});
