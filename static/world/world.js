// The world map: the server lays it out, and this moves the view and the keyboard's place in it.

import { Camera } from "../map/camera.js";
import { isDrag, STEPS, wheelZoom, ZOOMS } from "../map/controls.js";

const READABLE_ZOOM = 0.45;

const svg = document.querySelector(".world > svg");
const search = document.getElementById("find");
const world = { width: Number(svg.dataset.width), height: Number(svg.dataset.height) };
const rooms = [...svg.querySelectorAll(".room")];
const camera = new Camera();
let current = svg.querySelector(".start") ?? rooms[0];
let matches = [];
let press;

const placeOf = (room) => ({ x: Number(room.dataset.x), y: Number(room.dataset.y) });

function onScreen({ clientX, clientY }) {
  const { left, top } = svg.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

function draw() {
  const { x, y } = camera.toScreen({ x: 0, y: 0 });
  svg.querySelector("g").setAttribute("transform", `translate(${x} ${y}) scale(${camera.zoom})`);
  svg.classList.toggle("afar", camera.zoom < READABLE_ZOOM);
}

function zoom(key) {
  if (key in ZOOMS) camera.zoomBy(world, ZOOMS[key]);
  else {
    camera.fit(world);
    camera.zoom = Math.min(camera.zoom, 1.25);
  }
  draw();
}

function markLinks(room) {
  for (const link of svg.querySelectorAll(".near")) link.classList.remove("near");
  for (const link of svg.querySelectorAll(`[data-ends~="${room.id}"]`)) link.classList.add("near");
}

/** Only the current room is a tab stop, so that 500 rooms are no obstacle. */
function choose(room) {
  current.tabIndex = -1;
  current.classList.remove("current");
  current = room;
  room.tabIndex = 0;
  room.classList.add("current");
  markLinks(room);
  if (camera.zoom < READABLE_ZOOM || !camera.sees(placeOf(room), -80)) {
    camera.zoom = Math.max(camera.zoom, 0.8);
    camera.moveTo(world, placeOf(room));
    draw();
  }
}

function nextRoom([across, down]) {
  const from = placeOf(current);
  let best = { room: current, cost: Number.POSITIVE_INFINITY };
  for (const room of rooms) {
    const { x, y } = placeOf(room);
    const ahead = (x - from.x) * across + (y - from.y) * down;
    const cost = ahead + 3 * Math.abs((x - from.x) * down + (y - from.y) * across);
    if (ahead > 0 && cost < best.cost) best = { room, cost };
  }
  return best.room;
}

function visit(room) {
  choose(room);
  room.focus({ preventScroll: true });
}

svg.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in STEPS) visit(nextRoom(STEPS[event.key]));
  else if (event.key in ZOOMS || event.key === "0") zoom(event.key);
  else return;
  event.preventDefault();
});
svg.addEventListener("keyup", ({ key }) => key === "Tab" && choose(current));
svg.addEventListener("pointerover", ({ target }) => markLinks(target.closest(".room") ?? current));
svg.addEventListener("dragstart", (event) => event.preventDefault());
svg.addEventListener("pointerdown", (event) => {
  press = { start: onScreen(event), point: camera.toMap(onScreen(event)) };
});
svg.addEventListener("pointermove", (event) => {
  if (!press || !event.buttons) return;
  const now = onScreen(event);
  // Capturing only once it is a drag leaves a plain click to the room's link.
  if (isDrag(press.start, now)) svg.setPointerCapture(event.pointerId);
  camera.pin(world, press.point, now);
  draw();
});
svg.addEventListener("pointerup", () => {
  press = null;
});
svg.addEventListener("wheel", (event) => {
  event.preventDefault();
  camera.zoomBy(world, wheelZoom(event), onScreen(event));
  draw();
}, { passive: false });

search.addEventListener("input", () => {
  const words = search.value.trim().toLowerCase();
  matches = rooms.filter((room) => !room.classList.toggle("dim", !room.dataset.words.includes(words)));
  search.form.querySelector("output").textContent = words && `${matches.length} of ${rooms.length} rooms`;
  if (words && matches.length) choose(matches[0]);
});
search.form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (matches.length === 1) visit(matches[0]);
  else if (matches.length) choose(matches[(matches.indexOf(current) + 1) % matches.length]);
});
document.addEventListener("click", (event) => {
  const { zoom: key, show } = event.target.dataset;
  if (key) zoom(key);
  if (!show) return;
  event.preventDefault();
  visit(document.getElementById(show));
});

new ResizeObserver(() => {
  const isFirst = !camera.width;
  Object.assign(camera, { width: svg.clientWidth, height: svg.clientHeight });
  if (isFirst) zoom("0");
  draw();
}).observe(svg);
current.tabIndex = 0;
