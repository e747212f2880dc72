// What the forms that show spritesheets share: the game's sprites, and what is typed about them.

import { loadImage } from "../map/tiled.js";
import { ask } from "../panel/ask.js";
import { numbers, Preview } from "./preview.js";

const answer = await ask(document.querySelector("script[data-sprites]").dataset.sprites);
const urls = new Map(answer.sprites);
const previews = new WeakMap();
export const form = document.querySelector("#content-main > form");

const choices = Object.assign(document.createElement("datalist"), { id: "sprite-files" });
choices.append(...Array.from(urls.keys(), (name) => new Option("", name)));
document.body.append(choices);

export const input = (parent, name) => parent.querySelector(`[name="${name}"], [name$="-${name}"]`);
export const rowsWith = (name) => Array.from(form.querySelectorAll(`.row [name$="-${name}"]`), (field) => field.closest(".row"));
export const urlOf = (file) => urls.get(file);
export const uploaded = (parent, name) => input(parent, name).closest(".upload").dataset.url;

/** Until frames are typed or saved, an image is cut as saving will cut it. */
export async function strip(url) {
  const image = await loadImage(url);
  return image && { frameWidth: image.width % image.height ? image.width : image.height, frameHeight: image.height };
}

/** A JSON column's keys, from whichever of its two tabs is open. */
export function params(parent, column) {
  const source = parent.querySelector(`[name$="${column}-form"]:enabled`) ?? input(parent, column);
  try {
    return JSON.parse(source.value) ?? {};
  } catch {
    return {};
  }
}

/** The sheet that a row names in this column. Its input also comes to suggest the game's sprites. */
export function sheetOf(row, column) {
  input(row, column).setAttribute("list", choices.id);
  const file = input(row, column).value;
  const note = file ? `There is no ${file}. Upload it in Files.` : "Choose a file to see its frames.";
  return { url: urls.get(file), grid: numbers(params(row, "extra_params")), note: answer.error ?? note };
}

export function show(row, wanted) {
  if (!previews.has(row)) {
    previews.set(row, new Preview({ width: 440, height: 220 }));
    row.append(previews.get(row).element);
  }
  previews.get(row).show(wanted);
}

export function follow(update) {
  // The JSON editors copy what was typed into their inputs only after the event.
  for (const type of ["input", "formset:added", "repaired"]) form.addEventListener(type, () => setTimeout(update));
  update();
}
