// An object's form: each sprite and animation row gets a preview that follows what is typed.

import { ask } from "../panel/ask.js";
import { numbers, Preview } from "./preview.js";

const answer = await ask(document.querySelector("script[data-sprites]").dataset.sprites);
const urls = new Map(answer.sprites);
const form = document.querySelector("#content-main > form");
const previews = new WeakMap();

const choices = Object.assign(document.createElement("datalist"), { id: "sprite-files" });
choices.append(...Array.from(urls.keys(), (name) => new Option("", name)));
document.body.append(choices);

const input = (parent, name) => parent.querySelector(`[name="${name}"], [name$="-${name}"]`);
const rowsWith = (name) => Array.from(form.querySelectorAll(`.row [name$="-${name}"]`), (field) => field.closest(".row"));

/** A JSON column's keys, from whichever of its two tabs is open. */
function params(parent, column) {
  const source = parent.querySelector(`[name$="${column}-form"]:enabled`) ?? input(parent, column);
  try {
    return JSON.parse(source.value) ?? {};
  } catch {
    return {};
  }
}

function sheetOf(row) {
  const file = input(row, "asset_file").value;
  const note = file ? `There is no ${file}. Upload it in Maps and sprites.` : "Choose a file to see its frames.";
  return { url: urls.get(file), grid: numbers(params(row, "extra_params")), note: answer.error ?? note };
}

function show(row, wanted) {
  if (!previews.has(row)) {
    previews.set(row, new Preview({ width: 440, height: 220 }));
    row.append(previews.get(row).element);
  }
  previews.get(row).show(wanted);
}

function update() {
  const client = params(form, "client_params");
  const { frameStart = 0, frameEnd = 0, frameRate } = numbers(client);
  const sprites = rowsWith("asset_file");
  const named = (key) => sprites.find((row) => input(row, "asset_key").value === key);
  const own = named(client.asset_key || input(form, "client_key")?.value) ?? sprites[0];
  for (const row of sprites) {
    input(row, "asset_file").setAttribute("list", choices.id);
    const play = row === own && frameEnd ? { start: frameStart, end: frameEnd, frameRate } : {};
    show(row, { ...sheetOf(row), play });
  }
  for (const row of rowsWith("animationKey")) {
    const animation = params(row, "animationData");
    const typed = numbers(animation);
    const sprite = animation.asset_key ? named(animation.asset_key) : sprites[0];
    // As in the game, a frame of 0 falls back to the object's own.
    const play = { start: typed.start || frameStart, end: typed.end || frameEnd, frameRate: typed.frameRate ?? frameRate };
    show(row, sprite ? { ...sheetOf(sprite), play } : { note: "Add its sprite to this object to see it play." });
  }
}

// The JSON editors copy what was typed into their inputs only after the event.
for (const type of ["input", "formset:added", "repaired"]) form.addEventListener(type, () => setTimeout(update));
update();
