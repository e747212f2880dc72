// A spritesheet under its frame grid, beside a player for some of its frames.

import { loadImage } from "../map/tiled.js";

const DEFAULT_RATE = 10;
const MAX_FRAMES = 10_000;
const PLAYER_PX = 128;

/** The frames' boxes, as Phaser cuts them. */
function cut(image, grid) {
  const width = grid.frameWidth;
  const height = grid.frameHeight ?? width;
  const { margin = 0, spacing = 0 } = grid;
  if (!(width > 0 && height > 0 && margin >= 0 && spacing >= 0)) return [];
  const columns = Math.max(Math.floor((image.width - margin + spacing) / (width + spacing)), 0);
  const rows = Math.max(Math.floor((image.height - margin + spacing) / (height + spacing)), 0);
  return Array.from({ length: Math.min(columns * rows, MAX_FRAMES) }, (_, index) => ({
    x: margin + (index % columns) * (width + spacing),
    y: margin + Math.floor(index / columns) * (height + spacing),
    width,
    height,
  }));
}

/** Sizes a canvas for `size` within `room`, in whole steps where it grows. Returns the zoom. */
function prepare(canvas, size, room) {
  const fit = Math.min(room.width / size.width, room.height / size.height);
  const zoom = fit < 1 ? fit : Math.min(Math.floor(fit), 4);
  canvas.width = Math.max(size.width * zoom, 1);
  canvas.height = Math.max(size.height * zoom, 1);
  canvas.getContext("2d").imageSmoothingEnabled = zoom < 1;
  return zoom;
}

/** The keys that hold numbers, whether typed into a form or parsed from JSON. */
export function numbers(values) {
  const entries = Object.entries(values).map(([key, value]) => [key, Number.parseFloat(value)]);
  return Object.fromEntries(entries.filter(([, value]) => Number.isFinite(value)));
}

export class Preview {
  element = Object.assign(document.createElement("div"), { className: "sprite-preview" });
  sheet = Object.assign(document.createElement("canvas"), { role: "img", ariaLabel: "The sheet and its frames" });
  #player = Object.assign(document.createElement("canvas"), { role: "img", ariaLabel: "The animation" });
  #button = Object.assign(document.createElement("button"), { type: "button", className: "small" });
  #caption = document.createElement("output");
  #paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #frames = [];
  #zoom = 1;
  #room;
  #timer;
  #wanted;

  /** `room` is the most space that the sheet may take, in pixels. */
  constructor(room) {
    const side = document.createElement("div");
    side.append(this.#player, this.#caption, this.#button);
    this.element.append(this.sheet, side);
    this.#room = room;
    this.#button.addEventListener("click", () => {
      this.#paused = !this.#paused;
      this.show(this.#wanted);
    });
  }

  /** Takes `{url, grid, play}`, or `{note}` to say why there is nothing to show. */
  async show(wanted) {
    this.#wanted = wanted;
    const image = await loadImage(wanted.url);
    if (wanted !== this.#wanted) return;
    clearInterval(this.#timer);
    this.#frames = image ? cut(image, wanted.grid) : [];
    const last = this.#frames.length - 1;
    const { start = 0, end = last, frameRate = DEFAULT_RATE } = wanted.play ?? {};
    const playing = this.#frames.slice(Math.max(Math.min(start, end), 0), Math.max(start, end) + 1);
    if (start > end) playing.reverse();

    this.sheet.hidden = !image;
    this.#player.hidden = !playing.length;
    this.#button.hidden = playing.length < 2;
    this.#button.textContent = this.#paused ? "Play" : "Pause";
    if (!image) this.#say(wanted.note ?? "The image cannot be shown.");
    else if (last < 0) this.#say(`Give a frame size that fits in ${image.width} × ${image.height} px.`, "warning");
    else if (Math.max(start, end) > last) this.#say(`The last frame is ${last}.`, "warning");
    else this.#say(`${start === end ? `Frame ${start}` : `Frames ${start} to ${end}`}, of ${last + 1}`);
    if (image) this.#drawSheet(image, new Set(playing));
    if (playing.length) this.#play(image, playing, frameRate);
  }

  /** The number of the frame under a pointer event on the sheet, or -1. */
  frameAt({ offsetX, offsetY }) {
    const scale = this.sheet.width / this.sheet.clientWidth / this.#zoom;
    const [x, y] = [offsetX * scale, offsetY * scale];
    return this.#frames.findIndex((box) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height);
  }

  #say(text, tone = "") {
    Object.assign(this.#caption, { textContent: text, className: tone });
  }

  #drawSheet(image, playing) {
    this.#zoom = prepare(this.sheet, image, this.#room);
    const context = this.sheet.getContext("2d");
    context.drawImage(image, 0, 0, this.sheet.width, this.sheet.height);
    context.font = "10px system-ui";
    for (const [number, frame] of this.#frames.entries()) {
      const [x, y, width, height] = [frame.x, frame.y, frame.width, frame.height].map((px) => Math.round(px * this.#zoom));
      context.strokeStyle = context.fillStyle = playing.has(frame) ? "#6a55f0" : "#77748fb0";
      context.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
      if (Math.min(width, height) < 24) continue;
      context.fillRect(x, y, context.measureText(number).width + 5, 12);
      context.fillStyle = "#fff";
      context.fillText(number, x + 2, y + 10);
    }
  }

  #play(image, frames, rate) {
    prepare(this.#player, frames[0], { width: PLAYER_PX, height: PLAYER_PX });
    const context = this.#player.getContext("2d");
    let step = 0;
    const draw = () => {
      const { x, y, width, height } = frames[step++ % frames.length];
      context.clearRect(0, 0, this.#player.width, this.#player.height);
      context.drawImage(image, x, y, width, height, 0, 0, this.#player.width, this.#player.height);
    };
    draw();
    if (!this.#paused && frames.length > 1 && rate > 0) this.#timer = setInterval(draw, 1000 / Math.min(rate, 60));
  }
}
