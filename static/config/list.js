// Saves a value as soon as it is changed in the list.

import { ask, newKey } from "../panel/ask.js";

const list = document.querySelector("[data-save-url]");

function say(cell, text, tone) {
  const output = cell.querySelector("output") ?? cell.appendChild(document.createElement("output"));
  output.className = tone;
  output.textContent = text;
}

function settle(input) {
  input.removeAttribute("aria-invalid");
  input.removeAttribute("data-edited");
}

function post(input) {
  const body = new URLSearchParams({
    name: input.getAttribute("aria-label"),
    type: input.dataset.type,
    seen: input.defaultValue,
    value: input.type === "checkbox" ? Number(input.checked) : input.value,
  });
  // keepalive: leaving the field by closing the page must still save it.
  return ask(list.dataset.saveUrl, { body, key: newKey(), keepalive: true });
}

async function save(input) {
  const cell = input.closest("td");
  const answer = await post(input);
  if (answer.error) {
    input.checked = input.defaultChecked;
    input.setAttribute("aria-invalid", "true");
    input.toggleAttribute("data-edited", input.value !== input.defaultValue);
    say(cell, answer.error, "error");
    return;
  }
  if (answer.reload) location.reload();
  // The input stays, with its focus and anything typed since, and takes on what was saved.
  const saved = Object.assign(document.createElement("td"), { innerHTML: answer.value });
  input.defaultValue = saved.firstChild.defaultValue;
  input.defaultChecked = saved.firstChild.defaultChecked;
  settle(input);
  while (input.nextSibling) input.nextSibling.remove();
  input.after(...[...saved.childNodes].slice(1));
  cell.parentElement.querySelector(".field-problems").innerHTML = answer.problems;
  say(cell, ["Saved", ...answer.warnings].join(". "), answer.warnings.length ? "warning" : "success");
}

// One at a time, since each save must know what the last one stored.
let saving = Promise.resolve();
let waiting = 0;
list.addEventListener("change", ({ target }) => {
  if (!target.matches("input[data-type]")) return;
  waiting++;
  saving = saving.then(() => save(target)).finally(() => waiting--);
});

// A link waits for the save that leaving the field began, since that may be refused.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !waiting) return;
  event.preventDefault();
  saving.then(() => link.click());
});

list.addEventListener("keydown", (event) => {
  const input = event.target;
  if (!input.matches("input[data-type]")) return;
  input.parentElement.querySelector("output.success")?.remove();
  if (event.key === "Escape") {
    input.value = input.defaultValue;
    settle(input);
    input.parentElement.querySelector("output")?.remove();
  }
  if (event.key === "Enter") {
    event.preventDefault(); // Enter would submit the list's actions.
    input.blur();
    input.focus();
  }
});
