// An item's form: its drop and its animation on use get previews that follow what is typed.

import { numbers } from "./preview.js";
import { follow, form, input, params, rowsWith, sheetOf, show, strip, uploaded } from "./sprite-forms.js";

const stored = document.getElementById("item-preview").dataset;

async function showDrop(row) {
  const sheet = sheetOf(row, "file");
  const fresh = uploaded(row, "image") || (!input(row, "file").value && (uploaded(form, "icon") || stored.icon));
  const url = fresh || sheet.url;
  const grid = sheet.grid.frameWidth ? sheet.grid : await strip(url);
  show(row, { ...sheet, url, grid, play: sheet.grid });
}

async function showUse() {
  const place = input(form, "use_sheet").closest(".fields");
  const { animationData } = params(form, "customData");
  const [typed, fresh] = [numbers(animationData ?? {}), uploaded(form, "use_sheet")];
  if (Object.keys(typed).length) {
    const note = "It has an animation and no image for it.";
    show(place, { url: fresh || stored.sheet, grid: { frameWidth: 64, frameHeight: 64, ...typed }, play: { end: 1, ...typed }, note });
  } else {
    show(place, { url: fresh, grid: await strip(fresh), note: " " });
  }
}

// Somebody who may only look has no inputs.
if (input(form, "use_sheet")) follow(() => [showUse(), ...rowsWith("file").map(showDrop)]);
