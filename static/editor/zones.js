// Walls, respawn areas and painted exits, shaded over the tiles. The server says which layers they are.

export const COLOURS = {
  walls: "#ff5470",
  areas: "#dba6ff",
  exits: "#4dc9ff",
  ranges: "#f4ffb8",
  blocking: "#ff9d47",
  pushable: "#ffe9a8",
  "walk-through": "#7df0dc",
  error: "#ff5470",
  warning: "#ffc266",
};
const FILL = { areas: 0.13, walls: 0.14, exits: 0.25 };

/** Calls `found(start, end)` for each run of places from `first` up to `last` at which `test` holds. */
function runs(first, last, test, found) {
  for (let start = first; start < last; start++) {
    let end = start;
    while (end < last && test(end)) end++;
    if (end > start) found(start, end);
    start = end;
  }
}

/** Shades the painted cells of some layers, and draws a line around them. */
function shade(context, map, layers, first, side, scale, fill) {
  const painted = (column, row) =>
    column >= 0 && column < map.columns && layers.some(({ data }) => data[row * map.columns + column]);
  const x = (column) => Math.round(column * map.tileWidth * scale);
  const line = Math.max(1, Math.round(1.5 * scale));
  for (let row = first.row; row < Math.min(first.row + side, map.rows); row++) {
    const [top, bottom] = [row, row + 1].map((edge) => Math.round(edge * map.tileHeight * scale));
    const strip = (y, height) => (start, end) => context.fillRect(x(start), y, x(end) - x(start), height);
    runs(first.column, first.column + side, (column) => painted(column, row), (start, end) => {
      context.globalAlpha = fill;
      strip(top, bottom - top)(start, end);
      context.globalAlpha = 0.85;
      if (!painted(start - 1, row)) context.fillRect(x(start), top, line, bottom - top);
      if (!painted(end, row)) context.fillRect(x(end) - line, top, line, bottom - top);
      runs(start, end, (column) => !painted(column, row - 1), strip(top, line));
      runs(start, end, (column) => !painted(column, row + 1), strip(bottom - line, line));
    });
  }
  context.globalAlpha = 1;
}

export function shadeZones(context, map, layersByRole, shown, ...square) {
  for (const role of Object.keys(FILL).filter((name) => shown.has(name))) {
    context.fillStyle = COLOURS[role];
    shade(context, map, layersByRole[role].map((index) => map.layers[index]), ...square, FILL[role]);
  }
}
