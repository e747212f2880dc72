// A Tiled map to pan, zoom and click, in the markup of templates/rooms/map_viewer.html.
//
// Events: "pick" (a click, or Enter) and "point" (the cursor moved). Their detail is the cell,
// {tile, column, row, x, y}, plus the exact `point`. Off the map, "point" has no detail.

import { Camera } from "./camera.js";
import { Chunks } from "./chunks.js";
import { addControls } from "./controls.js";
import { grid, marker, outline } from "./draw.js";
import { TiledMap } from "./tiled.js";

const UNPAINTED = "#272539";

export class MapViewer extends EventTarget {
  map = null;
  camera = new Camera();
  cursor = null;
  showsGrid = false;
  hiddenLayers = new Set();
  /** Paints over the map in every frame, in map pixels. */
  overlay = (_context) => {};
  /** Paints over a square of tiles, as TiledMap.paint does. It is kept until `repaint`. */
  tint = (_context, _first, _side, _scale) => {};
  /** Returns {move(point), drop(), cancel()} to drag what is at a point, in place of panning. */
  grab = (_point) => null;

  #markers = [];
  #chunks;
  #frame;
  #source;
  /** Until someone pans or zooms, the map follows the size of its box. */
  #fitted;

  constructor(element) {
    super();
    this.element = element;
    this.canvas = element.querySelector("canvas");
    addControls(this);
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
  }

  /** Shows the map that `rooms.maps.map_source` describes. Resolves to whether it could. */
  async load(source) {
    this.#source = source;
    this.map = this.cursor = null;
    this.#say(source.error || "Loading the map…");
    if (source.error) return false;
    const map = await TiledMap.load(source).catch((error) => this.#say(error.message));
    if (!map || source !== this.#source) return false;
    this.map = map;
    this.#chunks = new Chunks(map, (context, ...square) => {
      map.paint(context, map.layers.filter(({ name }) => !this.hiddenLayers.has(name)), ...square);
      this.tint(context, ...square);
    });
    this.#say("");
    this.#resize();
    this.fit();
    return true;
  }

  /** Pins: {x, y, text, colour}, of which the last two are optional. */
  setMarkers(markers) {
    this.#markers = markers;
    this.redraw();
  }

  fit() {
    this.camera.fit(this.map);
    this.#fitted = this.#view();
    this.redraw();
  }

  zoomBy(factor, screen) {
    this.camera.zoomBy(this.map, factor, screen);
    this.redraw();
  }

  centreOn(point, zoom = this.camera.zoom) {
    this.camera.zoom = zoom;
    this.camera.moveTo(this.map, point);
    this.redraw();
  }

  /** Pans only if the point is out of sight. */
  reveal(point) {
    if (!this.camera.sees(point, -12)) this.centreOn(point);
  }

  pointAt(point) {
    this.cursor = point && this.map.cellAt(point);
    const { tile, column, row } = this.cursor ?? {};
    this.element.querySelector("output").value = this.cursor
      ? `Tile ${tile} · column ${column}, row ${row} · ${Math.floor(point.x)}, ${Math.floor(point.y)} px`
      : "";
    this.dispatchEvent(new CustomEvent("point", { detail: this.cursor && { ...this.cursor, point } }));
    this.redraw();
  }

  pick(point) {
    const cell = this.map.cellAt(point);
    if (cell) this.dispatchEvent(new CustomEvent("pick", { detail: { ...cell, point } }));
  }

  /** After a change to `hiddenLayers`, or to what `tint` paints. */
  repaint() {
    this.#chunks?.clear();
    this.redraw();
  }

  redraw() {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      this.#draw();
    });
  }

  #view() {
    return `${this.camera.x} ${this.camera.y} ${this.camera.zoom}`;
  }

  #say(message) {
    this.element.querySelector(".map-message").textContent = message;
    this.canvas.setAttribute("aria-busy", "true");
    this.redraw();
  }

  #resize() {
    const { canvas, camera } = this;
    camera.width = canvas.clientWidth;
    camera.height = canvas.clientHeight;
    canvas.width = Math.round(camera.width * devicePixelRatio);
    canvas.height = Math.round(camera.height * devicePixelRatio);
    if (this.map && this.#fitted === this.#view()) this.fit();
    this.redraw();
  }

  #draw() {
    const { canvas, camera, map } = this;
    const context = canvas.getContext("2d");
    context.reset();
    if (!map) return;
    const origin = camera.toScreen({ x: 0, y: 0 });
    const extent = [origin.x, origin.y, map.width * camera.zoom, map.height * camera.zoom];
    context.fillStyle = UNPAINTED;
    context.fillRect(...extent.map((length) => Math.round(length * devicePixelRatio)));
    const complete = this.#chunks.draw(context, camera);
    canvas.setAttribute("aria-busy", String(!complete));
    if (!complete) this.redraw();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(camera.zoom, 0, 0, camera.zoom, origin.x, origin.y);
    if (this.showsGrid) grid(context, map, camera);
    if (this.cursor) outline(context, map.box(this.cursor), "#fff", camera.zoom, 1);
    this.overlay(context);
    for (const pin of this.#markers) marker(context, pin, camera.zoom);
    this.element.querySelector(".map-zoom span").textContent = `${Math.round(camera.zoom * 100)}%`;
  }
}
