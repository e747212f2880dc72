// Adds a line to a trader's wares.

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-add-ware]")) return;
  const wares = target.closest(".wares");
  const total = wares.querySelector("[name$=TOTAL_FORMS]");
  const template = wares.querySelector("template");
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value++));
  const line = template.previousElementSibling;
  const currency = line.querySelector("[type=text][name$=-currency]");
  // Only once it has an item: a line that is left alone must stay empty.
  const suggest = () => {
    if (currency) currency.value ||= wares.dataset.currency;
  };
  line.addEventListener("input", suggest, { once: true });
  line.querySelector("input").focus();
});
