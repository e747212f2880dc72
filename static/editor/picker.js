// A dialog in which to click a tile of a room.

import { MapViewer } from "../map/viewer.js";
import { ask } from "../panel/ask.js";
import { Overlay } from "./overlay.js";

const noMap = (error) => ({ name: "", source: { error }, layers: [], drawing: { things: [], zones: {} } });

/** What `editor:source` says of a room. `pattern` is its address for the id 0. */
export async function describeRoom(pattern, id) {
  if (!id) return noMap("Choose a room first, or save this one if it is new.");
  const described = await ask(pattern.replace(/0(?=\/map\/source\/$)/, id));
  return described.error ? noMap(described.error) : described;
}

/** Resolves to the cell, or to undefined. `current` is {tile} or {x, y}, if there is one. */
export async function pickTile(room, current = {}) {
  const dialog = document.importNode(document.getElementById("picker").content.firstElementChild, true);
  dialog.querySelector("h2").textContent = room.name ? `Click a tile of ${room.name}` : "No map";
  document.body.append(dialog);
  dialog.showModal();
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
  const viewer = new MapViewer(dialog.querySelector(".map"));
  new Overlay(viewer).drawing = room.drawing;
  let picked;
  viewer.addEventListener("pick", ({ detail }) => {
    picked = detail;
    dialog.close();
  });
  if (await viewer.load(room.source)) {
    const cell = "tile" in current ? viewer.map.cellOf(current.tile) : viewer.map.cellAt(current);
    if (cell?.tile >= 0) {
      viewer.setMarkers([{ ...cell, text: "Now" }]);
      viewer.pointAt(cell);
    }
    viewer.canvas.focus();
  }
  await closed;
  dialog.remove();
  return picked;
}

export function fill(input, value) {
  input.value = value;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}
