// Names on the map. Each goes above its thing or else below, and is left out if it would cover something.

import { at, LABEL_HEIGHT, label, labelWidth } from "../map/draw.js";

const LONGEST = 64;
const GAP = 3;

const overlap = (a, b) => a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

/** `labels` are {box, text, colour}, the most wanted first. No label covers one of the `dots`. */
export function drawLabels(context, camera, labels, dots) {
  const taken = dots.map((spot) => camera.toScreen(spot)).map(({ x, y }) => [x - 6, y - 6, 12, 12]);
  const placed = [];
  for (const { box, text, colour } of labels) {
    const short = text.length > LONGEST ? `…${text.slice(-LONGEST)}` : text;
    const width = labelWidth(context, short);
    const top = { x: box[0] + box[2] / 2, y: box[1] };
    if (!camera.sees(top, box[3] * camera.zoom)) continue;
    const { x, y } = camera.toScreen(top);
    const left = Math.max(GAP, Math.min(x - width / 2, camera.width - width - GAP));
    // The tiles of one doorway share a label.
    if (placed.some((other) => other.text === text && Math.hypot(other.x - x, other.y - y) < width)) continue;
    const place = [y - GAP - LABEL_HEIGHT, y + box[3] * camera.zoom + GAP]
      .map((edge) => [left, edge, width, LABEL_HEIGHT])
      .find((wanted) => wanted[1] > 0 && !taken.some((other) => overlap(wanted, other)));
    if (!place) continue;
    taken.push(place);
    placed.push({ text, x, y });
    const middle = camera.toMap({ x: left + width / 2, y: place[1] + LABEL_HEIGHT / 2 });
    at(context, middle, camera.zoom, () => label(context, short, colour));
  }
}
