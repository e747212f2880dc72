// A sprite's own page: try a frame size, and watch some frames play.

import { numbers, Preview } from "./preview.js";

const form = document.getElementById("frames");
const preview = new Preview({ width: Math.max(form.clientWidth - 200, 200), height: 580 });
let anchor = null;

function update() {
  const values = numbers(Object.fromEntries(new FormData(form)));
  preview.show({ url: form.dataset.url, grid: values, play: values });
}

preview.sheet.addEventListener("click", (event) => {
  const frame = preview.frameAt(event);
  if (frame < 0) return;
  form.elements.start.value = anchor ?? frame;
  form.elements.end.value = frame;
  anchor = anchor === null ? frame : null;
  update();
});
form.addEventListener("input", update);
form.after(preview.element);
update();
