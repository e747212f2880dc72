// A room's objects, exits and return points, drawn over its map from `Stage.drawing`.

import { at, dot, HIGHLIGHT, INK, outline } from "../map/draw.js";
import { loadImage } from "../map/tiled.js";
import { drawLabels } from "./labels.js";
import { COLOURS, shadeZones } from "./zones.js";

const SPECK_PX = 8;
const TURNS = { right: 0, down: 0.5, left: 1, up: 1.5 };

const contains = ([left, top, width, height], { x, y }) =>
  x >= left && y >= top && x < left + width && y < top + height;

export class Overlay {
  shown = new Set(["walls", "areas", "exits", "ranges", "labels"]);
  /** The id of a thing, or `tile-N`. */
  selected = "";
  hovered = "";
  /** The tiles of things that are being moved, by id, until the server has agreed. */
  moving = new Map();
  /** A sprite on the selected tile, while a preset's form is open. */
  ghost = null;
  drawing = { things: [], zones: {} };
  #pictures = new Map();

  constructor(viewer) {
    this.viewer = viewer;
    viewer.overlay = (context) => this.#draw(context);
    viewer.tint = (context, ...square) => shadeZones(context, viewer.map, this.drawing.zones.layers, this.shown, ...square);
  }

  find(id) {
    return this.drawing.things.find((thing) => thing.id === id);
  }

  get selectedCell() {
    const tile = this.selected.match(/^tile-(\d+)$/)?.[1];
    return tile && this.viewer.map?.cellOf(Number(tile));
  }

  /** Where each copy of a thing is now. */
  spotsOf(thing) {
    const spots = thing.spots.map(([x, y]) => ({ x, y }));
    if (!this.moving.has(thing.id)) return spots;
    const [from, to] = [thing.tile, this.moving.get(thing.id)].map((tile) => this.viewer.map.cellOf(tile));
    return spots.map(({ x, y }) => ({ x: x + to.x - from.x, y: y + to.y - from.y }));
  }

  /** What is at a point, from the top down. */
  thingsAt(point) {
    const hits = this.#figures().filter(({ box, body }) => contains(box, point) || contains(body, point));
    return [...new Set(hits.reverse().map(({ thing }) => thing))];
  }

  /** Each copy in sight, in the order of drawing, with the boxes of its body and its sprite. */
  #figures() {
    const { map, camera } = this.viewer;
    const figures = [];
    for (const thing of this.drawing.things) {
      if (thing.kind !== "object" && !this.shown.has("exits") && thing.id !== this.selected) continue;
      const { width = map.tileWidth, height = map.tileHeight } = thing.sprite ?? {};
      const reach = Math.max(width, height, (thing.range + 1) * map.tileWidth, thing.sight) * camera.zoom;
      for (const spot of this.spotsOf(thing).filter((point) => camera.sees(point, reach))) {
        const body = [spot.x - map.tileWidth / 2, spot.y - map.tileHeight / 2, map.tileWidth, map.tileHeight];
        const box = [spot.x + thing.shift[0] - width / 2, spot.y + thing.shift[1] - height / 2, width, height];
        figures.push({ thing, spot, body, box, depth: thing.kind === "object" ? spot.y : -1 });
      }
    }
    return figures.sort((a, b) => a.depth - b.depth);
  }

  /** One figure for each thing, or ranges and names would hide the map: the one nearest the cursor. */
  #leads(figures) {
    const { x, y } = this.viewer.cursor ?? this.viewer.camera;
    const distance = ({ spot }) => Math.hypot(spot.x - x, spot.y - y);
    const leads = new Map();
    for (const figure of figures) {
      const lead = leads.get(figure.thing);
      if (!lead || distance(figure) < distance(lead)) leads.set(figure.thing, figure);
    }
    return [...leads.values()];
  }

  #isActive({ id }) {
    return id === this.selected || id === this.hovered;
  }

  #drawSprite(context, { url, x, y, width, height }, box) {
    if (!this.#pictures.has(url)) {
      this.#pictures.set(url, null);
      loadImage(url)?.then((picture) => {
        this.#pictures.set(url, picture);
        this.viewer.redraw();
      });
    }
    const picture = this.#pictures.get(url);
    if (picture) context.drawImage(picture, x, y, width, height, ...box);
  }

  #drawRanges(context, { thing, spot }, zoom) {
    const { map } = this.viewer;
    const cell = map.cellAt(spot);
    if (!cell || !(thing.sight || thing.range)) return;
    const path = new Path2D();
    if (thing.sight) path.arc(spot.x, spot.y, thing.sight, 0, 2 * Math.PI);
    if (thing.range) path.rect(...map.box(cell, thing.range));
    context.fillStyle = `${COLOURS.ranges}1c`;
    context.strokeStyle = COLOURS.ranges;
    context.lineWidth = 1.5 / zoom;
    context.setLineDash([5 / zoom, 4 / zoom]);
    context.fill(path);
    context.stroke(path);
    context.setLineDash([]);
  }

  #drawFigure(context, { thing, spot, body, box }, zoom) {
    if (thing.kind === "arrival") {
      at(context, spot, zoom, () => {
        dot(context, 8, COLOURS.exits);
        context.rotate((TURNS[thing.facing] ?? 0) * Math.PI);
        context.fillStyle = INK;
        context.fill(new Path2D("M5 0 -3.5 -4.5 -1.5 0 -3.5 4.5Z"));
      });
      return;
    }
    const colour = COLOURS[thing.body] ?? COLOURS.exits;
    if (body[2] * zoom < SPECK_PX) {
      // Too small for a shape to show, and there may be thousands in sight.
      context.fillStyle = colour;
      context.fillRect(...body);
    } else this.#drawBody(context, thing, body, colour, zoom);
    if (thing.sprite) this.#drawSprite(context, thing.sprite, box);
  }

  #drawBody(context, thing, body, colour, zoom) {
    context.fillStyle = `${colour}${thing.sprite ? "38" : "80"}`;
    context.strokeStyle = colour;
    context.lineWidth = Math.min(1.5 / zoom, 4);
    context.setLineDash(thing.body === "walk-through" ? [4, 3] : []);
    context.beginPath();
    context.roundRect(...body, thing.body === "pushable" ? body[2] / 2 : 2);
    context.fill();
    context.stroke();
    context.setLineDash([]);
  }

  #drawMarks(context, figures, zoom) {
    const flagged = new Set();
    for (const { thing, box } of figures) {
      if (thing.id === this.selected) outline(context, box, HIGHLIGHT, zoom, thing.tile === null ? 1 : 2);
      else if (thing.id === this.hovered) outline(context, box, "#fff", zoom, 1);
      if (!thing.severity || flagged.has(thing)) continue;
      flagged.add(thing);
      at(context, { x: box[0] + box[2], y: box[1] + box[3] }, zoom, () => {
        dot(context, 6, COLOURS[thing.severity]);
        context.fillStyle = INK;
        context.fill(new Path2D("M-1 -3.5h2v4h-2zM-1 1.5h2v2h-2z"));
      });
    }
  }

  #drawLabels(context, figures) {
    // A door goes by its exit's label, and a return point by its arrow.
    const exits = new Set(figures.filter(({ thing }) => thing.kind === "exit").map(({ thing }) => thing.tile));
    const isNamed = ({ thing }) => thing.kind === "exit" || (thing.kind === "object" && thing.tile && !exits.has(thing.tile));
    const named = [...figures.filter(({ thing }) => this.#isActive(thing)), ...(this.shown.has("labels") ? figures.filter(isNamed) : [])];
    const labels = [...new Set(named)].map(({ thing, box }) => ({
      box,
      text: thing.label,
      colour: thing.id === this.selected ? HIGHLIGHT : thing.kind === "object" ? "#fff" : COLOURS.exits,
    }));
    for (const { x, y, text } of this.shown.has("areas") ? this.drawing.zones.labels : []) {
      labels.push({ box: [x, y, 0, 0], text, colour: COLOURS.areas });
    }
    const dots = figures.filter(({ thing }) => thing.kind === "arrival").map(({ spot }) => spot);
    drawLabels(context, this.viewer.camera, labels, dots);
  }

  #draw(context) {
    const { map, camera: { zoom } } = this.viewer;
    const figures = this.#figures();
    context.imageSmoothingEnabled = zoom * devicePixelRatio < 1;
    const leads = this.#leads(figures);
    const ranged = leads.filter(({ thing }) => this.shown.has("ranges") && (thing.tile || this.#isActive(thing)));
    for (const figure of ranged) this.#drawRanges(context, figure, zoom);
    for (const figure of figures) this.#drawFigure(context, figure, zoom);
    this.#drawMarks(context, figures, zoom);
    this.#drawLabels(context, leads);
    const cell = this.selectedCell;
    if (!cell) return;
    outline(context, map.box(cell), HIGHLIGHT, zoom);
    if (!this.ghost) return;
    const { width, height } = this.ghost;
    context.globalAlpha = 0.8;
    this.#drawSprite(context, this.ghost, [cell.x - width / 2, cell.y - height / 2, width, height]);
    context.globalAlpha = 1;
  }
}
