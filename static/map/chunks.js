// The map as cached squares, so that a frame costs a few copies however many tiles are in sight.

const SIDE_PX = 256;
const KEPT = 600;
const FRAME_BUDGET_MS = 60;

export class Chunks {
  #cache = new Map();
  /** The last scale at which all in sight was painted. It stands in while another is painted. */
  #settled;

  /** `paint(context, firstCell, side, scale)` paints a square of cells. */
  constructor(map, paint) {
    this.map = map;
    this.paint = paint;
  }

  clear() {
    this.#cache.clear();
  }

  #make(first, side, scale) {
    const [left, top] = this.map.box(first).map((length) => Math.round(length * scale));
    const canvas = document.createElement("canvas");
    canvas.width = Math.ceil(side * this.map.tileWidth * scale);
    canvas.height = Math.ceil(side * this.map.tileHeight * scale);
    const context = canvas.getContext("2d");
    context.imageSmoothingEnabled = scale < 1;
    context.translate(-left, -top);
    this.paint(context, first, side, scale);
    return canvas;
  }

  /** The squares in sight. Those that there was no time to paint have no canvas. */
  #inSight(camera, scale, deadline) {
    const { map } = this;
    const side = Math.ceil(SIDE_PX / (Math.max(map.tileWidth, map.tileHeight) * scale));
    const { left, top, right, bottom } = camera.cellsInSight(map);
    const squares = [];
    for (let row = top - (top % side); row < bottom; row += side) {
      for (let column = left - (left % side); column < right; column += side) {
        const key = `${scale} ${column} ${row}`;
        let canvas = this.#cache.get(key);
        if (!canvas && performance.now() < deadline) canvas = this.#make({ column, row }, side, scale);
        this.#cache.delete(key);
        if (canvas) this.#cache.set(key, canvas);
        squares.push({ canvas, column, row, side });
      }
    }
    while (this.#cache.size > KEPT) this.#cache.delete(this.#cache.keys().next().value);
    return squares;
  }

  /** Draws on a context in device pixels. Returns whether all in sight has been painted. */
  draw(context, camera) {
    const zoom = camera.zoom * devicePixelRatio;
    const scale = Math.min(1, 2 ** Math.ceil(Math.log2(zoom)));
    const squares = this.#inSight(camera, scale, performance.now() + FRAME_BUDGET_MS);
    const complete = squares.every(({ canvas }) => canvas);
    if (complete) this.#settled = scale;
    else if (this.#settled) squares.unshift(...this.#inSight(camera, this.#settled, 0));
    const corner = (column, row) => {
      const { x, y } = camera.toScreen({ x: column * this.map.tileWidth, y: row * this.map.tileHeight });
      return [Math.round(x * devicePixelRatio), Math.round(y * devicePixelRatio)];
    };
    context.imageSmoothingEnabled = zoom < 1;
    for (const { canvas, column, row, side } of squares.filter((square) => square.canvas)) {
      const [left, top] = corner(column, row);
      const [right, bottom] = corner(column + side, row + side);
      context.drawImage(canvas, left, top, right - left, bottom - top);
    }
    return complete;
  }
}
