// On the admin's forms: a list of the map's layers, and a picker for tiles and positions.

import { describeRoom, fill, pickTile } from "./picker.js";

const urls = document.getElementById("form-pickers").dataset;
const form = document.querySelector("#content-main > form");
const named = (name) => `input[name="${name}"], input[name$="-${name}"]`;
let described;

/** The room that the form is about now. */
function room() {
  const { room: choice, object } = form.elements;
  described ??= object ? describeRoom(urls.object, object.value) : describeRoom(urls.room, choice?.value ?? urls.own);
  return described;
}

function attach(input, control) {
  const box = Object.assign(document.createElement("div"), { className: "with-picker" });
  input.replaceWith(box);
  box.append(input, control);
}

function addPicker(input, pick) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Pick" });
  button.title = "Pick on the map";
  button.addEventListener("click", pick);
  attach(input, button);
}

async function listLayers(select) {
  const { layers, drawing } = await room();
  const areas = drawing.zones.layers?.areas.map((index) => layers[index]) ?? [];
  const names = "areas" in select.dataset ? areas : layers;
  select.replaceChildren(...names.map((name) => new Option(name, name)));
  select.value = select.previousElementSibling.value;
  select.hidden = !names.length;
}

// The text box stays, since it can hold a layer that the map lacks.
function addLayers(input) {
  const select = Object.assign(document.createElement("select"), { ariaLabel: "The map's layers", hidden: true });
  select.toggleAttribute("data-areas", input.matches(named("layer")));
  select.addEventListener("change", () => fill(input, select.value));
  input.addEventListener("input", () => {
    select.value = input.value;
  });
  attach(input, select);
  listLayers(select);
}

function enhance(root) {
  for (const input of root.querySelectorAll(`${named("layer_name")}, ${named("layer")}`)) addLayers(input);
  for (const input of root.querySelectorAll(named("tile_index"))) {
    addPicker(input, async () => {
      const cell = await pickTile(await room(), { tile: input.valueAsNumber });
      if (cell) fill(input, cell.tile);
    });
  }
  for (const y of root.querySelectorAll(named("y"))) {
    const x = form.elements[y.name.replace(/y$/, "x")];
    addPicker(y, async () => {
      const cell = await pickTile(await room(), { x: x.valueAsNumber, y: y.valueAsNumber });
      if (!cell) return;
      fill(x, cell.x);
      fill(y, cell.y);
    });
  }
}

enhance(form);
form.addEventListener("formset:added", ({ target }) => enhance(target));
// Autocomplete fields announce a choice to jQuery alone.
window.django.jQuery(form).on("change", "[name=room], [name=object]", () => {
  described = null;
  for (const select of form.querySelectorAll(".with-picker select")) listLayers(select);
});
