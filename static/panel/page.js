// Small behaviours that any page can ask for with an attribute.

document.addEventListener("change", ({ target }) => {
  if (target.matches("select[data-navigate]")) location.search = target.value;
});

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("button[data-copy]")) return;
  await navigator.clipboard.writeText(document.getElementById(target.dataset.copy).textContent);
  target.textContent = "Copied";
});

// The content security policy forbids style attributes, so proportions come as data.
for (const element of document.querySelectorAll("[data-share]")) {
  element.style.setProperty("--share", element.dataset.share);
}
