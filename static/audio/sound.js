// A sound's page: listening to it and to each marker, and setting a marker on its waveform.

import { Waveform } from "./waveform.js";

const form = document.querySelector("#content-main > form");
const card = document.getElementById("listening");
const [audio, note] = [card.querySelector("audio"), card.querySelector("output")];
const waveform = new Waveform(card.querySelector("canvas"));
const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
const rows = () => [...form.querySelectorAll('[data-prefix="markers"] > .row')].filter((row) => field(row, "start"));
const stretch = (row) => ({ start: field(row, "start").valueAsNumber, duration: field(row, "duration").valueAsNumber });
let loaded = "";
let current;
let stopping;
let dragStart;

function draw() {
  if (!waveform.seconds) return;
  const kept = rows().filter((row) => !field(row, "DELETE")?.checked);
  waveform.draw(kept.map(stretch), current && stretch(current), audio.currentTime);
  const late = kept.filter((row) => stretch(row).start >= waveform.seconds).length;
  note.textContent = `${waveform.seconds.toFixed(1)} s${late ? `. Markers that begin after its end: ${late}` : ""}`;
}

async function load() {
  const url = form.querySelector(".upload")?.dataset.url || card.dataset.url;
  if (url === loaded) return;
  loaded = url;
  waveform.seconds = 0;
  audio.hidden = waveform.canvas.hidden = true;
  audio.pause();
  if (!url) return;
  try {
    // From a blob, since a player cannot seek in a file that the server only sends whole.
    const blob = await (await fetch(url)).blob();
    if (url !== loaded) return;
    URL.revokeObjectURL(audio.src);
    audio.src = URL.createObjectURL(blob);
    await waveform.load(blob);
    audio.hidden = waveform.canvas.hidden = false;
    draw();
  } catch {
    note.textContent = "This browser cannot play the file.";
  }
}

function select(row) {
  current?.classList.remove("current");
  current = row;
  row.classList.add("current");
  draw();
}

function play(row) {
  const { start, duration } = stretch(row);
  if (!(waveform.seconds && start >= 0)) return;
  clearTimeout(stopping);
  audio.currentTime = start;
  audio.play().then(() => (stopping = setTimeout(() => audio.pause(), duration * 1000)), () => {});
}

function addButton(row) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Play" });
  button.addEventListener("click", () => play(row));
  row.querySelector("fieldset").after(button);
}

/** The game's columns hold whole seconds. */
function mark(from, to) {
  const start = Math.round(Math.min(from, to));
  field(current, "start").value = start;
  field(current, "duration").value = Math.max(Math.round(Math.max(from, to)) - start, 1);
  field(current, "start").dispatchEvent(new Event("input", { bubbles: true }));
}

waveform.canvas.addEventListener("pointerdown", (event) => {
  waveform.canvas.setPointerCapture(event.pointerId);
  dragStart = { second: waveform.secondAt(event), x: event.clientX };
  audio.currentTime = dragStart.second;
});
waveform.canvas.addEventListener("pointermove", (event) => {
  const isDrag = waveform.canvas.hasPointerCapture(event.pointerId) && Math.abs(event.clientX - dragStart.x) > 3;
  if (isDrag && current) mark(dragStart.second, waveform.secondAt(event));
});
audio.addEventListener("timeupdate", draw);
audio.addEventListener("pause", () => clearTimeout(stopping));
form.addEventListener("focusin", ({ target }) => {
  if (rows().includes(target.closest(".row"))) select(target.closest(".row"));
});
form.addEventListener("formset:added", ({ target }) => addButton(target));
form.addEventListener("input", () => load().then(draw));
rows().forEach(addButton);
load();
