// Marks over a map. They keep their size on the screen whatever the zoom.

export const INK = "#14131c";
export const HIGHLIGHT = "#ffd84d";

export function outline(context, box, colour, zoom, thickness = 2) {
  for (const [style, width] of [[`${INK}aa`, thickness + 2], [colour, thickness]]) {
    context.strokeStyle = style;
    context.lineWidth = width / zoom;
    context.strokeRect(...box);
  }
}

/** Runs `paint` in screen pixels, with the origin at a map position. */
export function at(context, { x, y }, zoom, paint) {
  context.save();
  context.translate(x, y);
  context.scale(1 / zoom, 1 / zoom);
  paint();
  context.restore();
}

export function dot(context, radius, colour) {
  context.beginPath();
  context.arc(0, 0, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.strokeStyle = INK;
  context.lineWidth = 1.5;
  context.fill();
  context.stroke();
}

export const LABEL_HEIGHT = 18;

export function labelWidth(context, text) {
  context.font = "600 11px Inter, system-ui, sans-serif";
  return context.measureText(text).width + 12;
}

/** A pill of text, centred `rise` pixels above the origin. */
export function label(context, text, colour, rise = 0) {
  const width = labelWidth(context, text);
  context.beginPath();
  context.roundRect(-width / 2, -rise - LABEL_HEIGHT / 2, width, LABEL_HEIGHT, 5);
  context.fillStyle = `${INK}e0`;
  context.fill();
  context.fillStyle = colour;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(text, 0, 0.5 - rise);
}

export function grid(context, map, camera) {
  if (map.tileWidth * camera.zoom < 6) return;
  const { left, top, right, bottom } = camera.cellsInSight(map);
  const hair = 1 / (camera.zoom * devicePixelRatio);
  context.fillStyle = "#0004";
  for (let column = left; column < right; column++) context.fillRect(column * map.tileWidth, 0, hair, map.height);
  for (let row = top; row < bottom; row++) context.fillRect(0, row * map.tileHeight, map.width, hair);
}

export function marker(context, { x, y, text, colour = HIGHLIGHT }, zoom) {
  at(context, { x, y }, zoom, () => {
    dot(context, 7, colour);
    if (text) label(context, text, colour, 20);
  });
}
