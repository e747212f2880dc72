// A setting's form: the server says what the engine will read, and which input fits the type.

import { ask } from "../panel/ask.js";

const fields = document.querySelector("[data-preview-url]");
const form = fields.closest("form");
let latest = 0;
let typeShown = form.elements.type?.value;

async function preview() {
  const mine = ++latest;
  const body = new URLSearchParams(new FormData(form));
  const { input, reading, error } = await ask(fields.dataset.previewUrl, { body });
  if (mine !== latest) return;
  document.getElementById("id_value_helptext").textContent = error ?? reading;
  if (error || typeShown === body.get("type")) return;
  typeShown = body.get("type");
  const hadFocus = document.activeElement === form.elements.value;
  form.elements.value.outerHTML = input;
  if (hadFocus) form.elements.value.focus();
}

for (const event of ["input", "repaired"]) {
  fields.addEventListener(event, ({ target }) => {
    if (target.name === "value" || target.name === "type") preview();
  });
}
