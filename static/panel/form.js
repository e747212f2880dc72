// An edit page: adds inline rows, and asks the server for its verdict while someone types.

import { ask } from "./ask.js";
import { reportMistyped } from "./numbers.js";

const PAUSE_MS = 200;
const form = document.querySelector("#content-main > form");
const verdict = document.getElementById("verdict");
let timer;
let request;

async function dryRun() {
  request = new AbortController();
  const body = new URLSearchParams(new FormData(form));
  body.set("_dry_run", "1");
  const { signal } = request;
  const { html, error } = await ask(location.href, { body, signal });
  if (signal.aborted) return;
  if (error) verdict.textContent = error;
  else verdict.innerHTML = html;
  form.dispatchEvent(new CustomEvent("judged", { detail: body }));
}

/** The last save's complaints are about values that are no longer there. */
function clearErrors(input) {
  const field = input.closest(".field");
  for (const list of field?.querySelectorAll(".errorlist") ?? []) list.remove();
  for (const marked of field?.querySelectorAll("[aria-invalid]") ?? []) marked.removeAttribute("aria-invalid");
  if (!field || form.querySelector(".field .errorlist")) return;
  for (const note of form.querySelectorAll(".errornote, .errorlist")) note.remove();
}

function schedule() {
  form.toggleAttribute("data-edited", true);
  // A repair holds the field's whole text, so an old one would undo what was typed since.
  for (const button of verdict.querySelectorAll("[data-repair]")) button.disabled = true;
  request?.abort();
  clearTimeout(timer);
  timer = setTimeout(dryRun, PAUSE_MS);
}

function addRow(inline) {
  const total = form.elements[`${inline.dataset.prefix}-TOTAL_FORMS`];
  const template = inline.querySelector("template");
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value));
  total.value = Number(total.value) + 1;
  const row = template.previousElementSibling;
  row.dispatchEvent(new CustomEvent("formset:added", { bubbles: true }));
  row.querySelector("input:not([type=hidden]), select").focus();
}

form.addEventListener("input", schedule);
form.addEventListener("repaired", ({ target }) => clearErrors(target));
form.addEventListener("submit", (event) => {
  if (reportMistyped(form)) event.preventDefault();
});
form.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-row]")) addRow(target.closest(".inline"));
});
// Autocomplete fields announce a choice to jQuery alone.
window.django.jQuery(form).on("change", "select.admin-autocomplete", schedule);

verdict.addEventListener("click", ({ target }) => {
  if (!target.dataset.repair) return;
  const input = form.elements[target.dataset.repair];
  input.value = target.value;
  input.dispatchEvent(new Event("repaired", { bubbles: true }));
  schedule();
});

if ("unsaved" in verdict.dataset) schedule();
