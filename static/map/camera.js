// Which part of the map is in sight. Screen positions are CSS pixels inside the canvas.

const MAX_ZOOM = 8;
const MAX_FIT = 3;
const PADDING = 16;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  /** The map position in the middle of the screen. */
  x = 0;
  y = 0;
  zoom = 1;
  width = 0;
  height = 0;

  toScreen({ x, y }) {
    return { x: (x - this.x) * this.zoom + this.width / 2, y: (y - this.y) * this.zoom + this.height / 2 };
  }

  toMap({ x, y }) {
    return { x: (x - this.width / 2) / this.zoom + this.x, y: (y - this.height / 2) / this.zoom + this.y };
  }

  sees(point, margin = 0) {
    const { x, y } = this.toScreen(point);
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** Columns and rows; `right` and `bottom` are just out of sight. */
  cellsInSight(map) {
    const first = this.toMap({ x: 0, y: 0 });
    const last = this.toMap({ x: this.width, y: this.height });
    return {
      left: Math.max(Math.floor(first.x / map.tileWidth), 0),
      top: Math.max(Math.floor(first.y / map.tileHeight), 0),
      right: Math.min(Math.ceil(last.x / map.tileWidth), map.columns),
      bottom: Math.min(Math.ceil(last.y / map.tileHeight), map.rows),
    };
  }

  #fitting(map) {
    const zoom = Math.min((this.width - 2 * PADDING) / map.width, (this.height - 2 * PADDING) / map.height);
    return clamp(zoom, 0.001, MAX_FIT);
  }

  fit(map) {
    Object.assign(this, { x: map.width / 2, y: map.height / 2, zoom: this.#fitting(map) });
  }

  /** The middle of the screen stays on the map, so that it cannot be lost. */
  moveTo(map, { x, y }) {
    this.x = clamp(x, 0, map.width);
    this.y = clamp(y, 0, map.height);
  }

  /** Moves so that a map position is at a screen position. */
  pin(map, point, screen) {
    const there = this.toMap(screen);
    this.moveTo(map, { x: this.x + point.x - there.x, y: this.y + point.y - there.y });
  }

  zoomBy(map, factor, screen = this.toScreen(this)) {
    const point = this.toMap(screen);
    this.zoom = clamp(this.zoom * factor, Math.min(this.#fitting(map) / 2, 1), MAX_ZOOM);
    this.pin(map, point, screen);
  }
}
