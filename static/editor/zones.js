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

/** Shades the painted cells of some layers, and draws a line around them. */
function shade(context, map, layers, first, side, scale, fill) {
  const painted = (column, row) => {
    const cell = map.cell(column, row);
    return cell && layers.some(({ data }) => data[cell.tile]);
  };
  const inside = new Path2D();
  const edges = new Path2D();
  const line = Math.max(1, Math.round(1.5 * scale));
  for (let row = first.row; row < first.row + side; row++) {
    for (let column = first.column; column < first.column + side; column++) {
      if (!painted(column, row)) continue;
      const [x, y] = map.box({ column, row }).map((length) => Math.round(length * scale));
      const [right, bottom] = map.box({ column: column + 1, row: row + 1 }).map((length) => Math.round(length * scale));
      inside.rect(x, y, right - x, bottom - y);
      if (!painted(column - 1, row)) edges.rect(x, y, line, bottom - y);
      if (!painted(column + 1, row)) edges.rect(right - line, y, line, bottom - y);
      if (!painted(column, row - 1)) edges.rect(x, y, right - x, line);
      if (!painted(column, row + 1)) edges.rect(x, bottom - line, right - x, line);
    }
  }
  context.globalAlpha = fill;
  context.fill(inside);
  context.globalAlpha = 0.85;
  context.fill(edges);
  context.globalAlpha = 1;
}

export function shadeZones(context, map, layersByRole, shown, ...square) {
  for (const role of Object.keys(FILL).filter((name) => shown.has(name))) {
    context.fillStyle = COLOURS[role];
    shade(context, map, layersByRole[role].map((index) => map.layers[index]), ...square, FILL[role]);
  }
}
