// Small behaviours that any page can ask for with an attribute.

document.addEventListener("change", ({ target }) => {
  if (target.matches("select[data-navigate]")) location.search = target.value;
});

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("button[data-copy]")) return;
  await navigator.clipboard.writeText(document.getElementById(target.dataset.copy).textContent);
  target.textContent = "Copied";
});

// Work that has been typed and not saved holds the page.
document.addEventListener("input", ({ target }) => {
  target.closest("body:not(.login) form:has(.submit-row), form.preset")?.toggleAttribute("data-edited", true);
});
addEventListener("submit", (event) => {
  if (!event.defaultPrevented) event.target.removeAttribute("data-edited");
});
addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-edited]")) event.preventDefault();
});

// The content security policy forbids style attributes, so proportions come as data.
for (const element of document.querySelectorAll("[data-share]")) {
  element.style.setProperty("--share", element.dataset.share);
}
