// A room's Map tab: ties the map, the toolbar, the inspector and the keyboard together.

import { STEPS } from "../map/controls.js";
import { MapViewer } from "../map/viewer.js";
import { Mover } from "./moving.js";
import { Overlay } from "./overlay.js";
import { Session } from "./session.js";

const SMALLEST_TILE_PX = 12;
const DOUBLE_CLICK_MS = 250;
const OVERLAYS_KEY = "reldens-admin overlays";

const root = document.querySelector(".editor");
const room = JSON.parse(document.getElementById("room").textContent);
const viewer = new MapViewer(root.querySelector(".map"));
const overlay = Object.assign(new Overlay(viewer), { drawing: room.drawing });
const session = new Session(root, overlay);
const mover = new Mover(session);
let lastClick = -DOUBLE_CLICK_MS;

function show(id) {
  const selecting = session.select(id);
  const thing = overlay.find(id);
  const spots = thing && viewer.map ? overlay.spotsOf(thing) : [];
  if (spots.length === 1 && viewer.camera.zoom * viewer.map.tileWidth < SMALLEST_TILE_PX) viewer.centreOn(spots[0], 1);
  else if (spots.length && !spots.some((spot) => viewer.camera.sees(spot))) viewer.centreOn(spots[0]);
  return selecting;
}

function readToggles() {
  const values = (selector, key) => new Set([...root.querySelectorAll(selector)].map((input) => input[key]));
  overlay.shown = values("#overlays :checked", "name");
  localStorage.setItem(OVERLAYS_KEY, JSON.stringify([...overlay.shown]));
  viewer.showsGrid = overlay.shown.has("grid");
  viewer.hiddenLayers = values("#layers input:not(:checked)", "value");
  viewer.repaint();
}

/** The answer to a first click may put another thing's button under the pointer. */
function isSecondClick({ detail, timeStamp }) {
  const isSecond = detail === 2 || (detail && timeStamp - lastClick < DOUBLE_CLICK_MS);
  lastClick = timeStamp;
  return isSecond;
}

async function showWorking(button, work) {
  button?.setAttribute("aria-busy", "true");
  await work;
  button?.removeAttribute("aria-busy");
}

viewer.grab = (point) => mover.grab(point);
viewer.addEventListener("point", ({ detail }) => {
  const [thing] = detail ? overlay.thingsAt(detail.point) : [];
  overlay.hovered = thing?.id ?? "";
  viewer.canvas.classList.toggle("over-thing", Boolean(thing));
});
// Each click on one place goes a step down: the things there, and then the tile.
viewer.addEventListener("pick", ({ detail }) => {
  const ids = [...overlay.thingsAt(detail.point).map(({ id }) => id), `tile-${detail.tile}`];
  // An open form keeps what has been typed, and only changes its tile.
  if (root.querySelector("form.preset")) session.mark(ids.at(-1));
  else session.select(ids[(ids.indexOf(overlay.selected) + 1) % ids.length]);
});

root.querySelector(".toolbar").addEventListener("change", readToggles);
root.addEventListener("pointerover", ({ target }) => {
  if (target === viewer.canvas) return;
  overlay.hovered = target.closest("a[data-select]")?.dataset.select ?? "";
  viewer.redraw();
});
root.addEventListener("click", async (event) => {
  if (!event.target.closest(".layers")) root.querySelector(".layers")?.removeAttribute("open");
  const control = event.target.closest("button, a, #toast");
  if (!control) return;
  const { select, preset, do: command } = control.dataset;
  mover.flush();
  if (control.matches("#undo, #redo, [data-do]") && isSecondClick(event)) return;
  if (control.id === "toast") session.say("");
  else if (control.matches("#undo, #redo")) showWorking(control, session.step(control.id));
  else if (control.id === "back") session.select(overlay.selected);
  else if (preset) session.showPanel(`${overlay.selected}/${preset}/`);
  else if (command) showWorking(control, session.edit(`${overlay.selected}/${command}/`));
  else if (select !== undefined) {
    event.preventDefault();
    await show(select);
    if (control.hash === "#problems") root.querySelector("#problems")?.scrollIntoView({ block: "nearest" });
  }
});
root.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.preset) return;
  event.preventDefault();
  showWorking(event.submitter, session.edit(`${overlay.selected}/${form.dataset.preset}/add/`, new FormData(form)));
});

function shortcut({ key, ctrlKey, metaKey, shiftKey }) {
  const press = (selector) => () => root.querySelector(selector)?.click();
  const step = (direction) => () => {
    mover.flush();
    session.step(direction);
  };
  if (ctrlKey || metaKey) {
    return { z: step(shiftKey ? "redo" : "undo"), y: step("redo"), d: press("[data-do=duplicate]") }[key.toLowerCase()];
  }
  const thing = overlay.find(overlay.selected);
  if (key in STEPS && document.activeElement === viewer.canvas && mover.canMove(thing)) {
    return () => mover.nudge(thing, ...STEPS[key].map((cells) => cells * (shiftKey ? 5 : 1)));
  }
  return { Escape: () => session.select(""), Delete: press("[data-do=delete]"), Backspace: press("[data-do=delete]") }[key];
}

// In the capture phase, so that a selected thing takes the arrow keys from the map's cursor.
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.target.closest(event.key === "Escape" ? "dialog" : "dialog, form")) return;
  const command = shortcut(event);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || event.key in STEPS) command();
}, { capture: true });

const remembered = JSON.parse(localStorage.getItem(OVERLAYS_KEY));
for (const input of remembered ? root.querySelectorAll("#overlays input") : []) input.checked = remembered.includes(input.name);
readToggles();
await viewer.load(room.source);
if (location.hash) show(location.hash.slice(1));
addEventListener("hashchange", () => show(location.hash.slice(1)));
