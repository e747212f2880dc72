// Beside each input that picks an item: a button that makes a new one in a dialog, and picks it.

import { ask, newKey } from "../panel/ask.js";
import "../panel/upload.js";

const PICKER = ':is(select, input)[data-table="items_item"]';
const template = document.getElementById("new-item");
const { url } = template.dataset;

function pick(input, item) {
  const value = item[input.dataset.by];
  (input.list ?? input).append(new Option(item.label, value));
  input.value = value;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

async function openDialog(input) {
  const dialog = document.importNode(template.content, true).firstElementChild;
  const [form, note, fields] = ["form", ".note", "form > div"].map((query) => dialog.querySelector(query));
  let key;
  const show = ({ html, error, isLost }) => {
    if (!isLost) key = newKey();
    Object.assign(note, { hidden: !error, textContent: error });
    if (html) fields.innerHTML = html;
  };
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const answer = await ask(url, { body: new URLSearchParams(new FormData(form)), key });
    if (!answer.item) return show(answer);
    if (dialog.open) pick(input, answer.item);
    dialog.close();
  });
  form.querySelector("[type=button]").addEventListener("click", () => dialog.close());
  // The page behind it may have keys of its own.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("close", () => dialog.remove());
  show(await ask(url));
  document.body.append(dialog);
  dialog.showModal();
}

function addButtons() {
  for (const input of document.querySelectorAll(`${PICKER}:enabled:not([readonly], .with-new > *)`)) {
    const box = Object.assign(document.createElement("div"), { className: "with-new" });
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "+", title: "New item", ariaLabel: "New item" });
    button.addEventListener("click", () => openDialog(input));
    const [search, focused] = [input.parentElement.querySelectorAll(".select2"), document.activeElement];
    input.replaceWith(box);
    box.append(input, ...search, button);
    focused.focus();
  }
}

new MutationObserver(addButtons).observe(document.querySelector("main"), { childList: true, subtree: true });
addButtons();
