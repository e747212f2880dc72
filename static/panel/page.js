// Small behaviours that any page can ask for with an attribute.

const DOUBLE_CLICK_MS = 1000;
let lastSubmit = -DOUBLE_CLICK_MS;

document.addEventListener("change", ({ target }) => {
  if (target.matches("select[data-navigate]")) location.search = target.value;
});

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("button[data-copy]")) return;
  await navigator.clipboard.writeText(document.getElementById(target.dataset.copy).textContent);
  target.textContent = "Copied";
});

// A folded card whose content is dear to work out asks for it when it is opened.
for (const card of document.querySelectorAll("details[data-load]")) {
  card.addEventListener("toggle", async () => {
    if (!card.open) return;
    const { ask } = await import("./ask.js");
    const { html, error } = await ask(card.dataset.load);
    Object.assign(card.lastElementChild, error ? { textContent: error } : { innerHTML: html });
  });
}

// After Back, a browser would put old values into the fresh page, where they pass for edits.
addEventListener("pagehide", forgetValues);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !document.querySelector("[data-edited]")) location.reload();
});
forgetValues();

function forgetValues() {
  for (const element of document.querySelectorAll("body:not(.login) :is(form, input, select, textarea):not([autocomplete])")) {
    element.setAttribute("autocomplete", "off");
  }
}

// The server refuses it by its length, and a browser that is still sending shows no answer.
function isTooLarge(form) {
  const inputs = [...form.querySelectorAll("input[type=file]")];
  const bytes = inputs.flatMap(({ files }) => [...files]).reduce((sum, { size }) => sum + size, 0);
  if (!(bytes > form.dataset.maxBytes)) return false;
  alert(`Choose at most ${Math.floor(form.dataset.maxBytes / 2 ** 20)} MB of files at once.`);
  return true;
}

// Work that has been typed and not saved holds the page.
document.addEventListener("input", ({ target }) => {
  target.closest("body:not(.login) form:has(.submit-row), form.preset, .form-page form")?.toggleAttribute("data-edited", true);
});
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (isTooLarge(form) || event.timeStamp - lastSubmit < DOUBLE_CLICK_MS) return event.preventDefault();
  lastSubmit = event.timeStamp;
  form.removeAttribute("data-edited");
  submitter?.setAttribute("aria-busy", "true");
});
addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-edited]")) event.preventDefault();
});

// The content security policy forbids style attributes, so proportions come as data.
for (const element of document.querySelectorAll("[data-share]")) {
  element.style.setProperty("--share", element.dataset.share);
}

// The menu is taller than a small window.
const menu = document.querySelector(".menu");
const current = menu?.querySelector("[aria-current]");
if (current && current.offsetTop + current.offsetHeight > menu.clientHeight) menu.scrollTop = menu.scrollHeight;
