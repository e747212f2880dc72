// An item's page: the item as an inventory shows it, following what is typed.

const form = document.querySelector("#content-main > form");
const card = document.getElementById("item-preview");
const part = (name) => card.querySelector(`[data-shows="${name}"]`);
// By the id of the item's kind.
const ACTIONS = { 1: "Equip", 2: "Use", 4: "Equip", 5: "Use" };
const STACKS = ["3", "4", "5"];
// By the id of the operation.
const SIGNS = { 1: "+_", 2: "−_", 3: "÷ _", 4: "× _", 5: "+_%", 6: "−_%", 7: "= _", 9: "= _" };

function effect(row) {
  const field = (name) => row.querySelector(`[name$="-${name}"]`);
  const chosen = (name) => field(name)?.value && field(name).selectedOptions[0].text;
  if (!chosen("property_key") || field("DELETE")?.checked) return [];
  const change = (SIGNS[field("operation").value] ?? "_").replace("_", () => field("value").value);
  const limit = chosen("maxProperty") ? `, up to ${chosen("maxProperty")}` : "";
  return Object.assign(document.createElement("li"), { textContent: `${chosen("property_key")} ${change}${limit}` });
}

function update() {
  const { label, description, type, icon } = form.elements;
  const url = icon.closest(".upload").dataset.url || card.dataset.icon;
  const image = card.querySelector("img");
  if (url) image.src = url;
  image.hidden = !url;
  part("no-icon").hidden = Boolean(url);
  part("label").textContent = label.value;
  part("description").textContent = description.value;
  part("action").textContent = ACTIONS[type.value] ?? "";
  part("quantity").textContent = STACKS.includes(type.value) ? 12 : 1;
  part("effects").replaceChildren(...[...form.querySelectorAll('[data-prefix="modifiers"] > .row')].flatMap(effect));
}

form.addEventListener("input", update);
update();
