// Previews for a skill's button and animations, a class's sprite and a level-up animation.

import { numbers } from "./preview.js";
import { follow, form, input, params, rowsWith, show, strip, uploaded, urlOf } from "./sprite-forms.js";

const ENDINGS = JSON.parse(document.getElementById("image-endings").textContent);
const stored = document.getElementById("stored-image")?.dataset;
const fieldOf = (parent, name) => input(parent, name).closest(".field");

/** A class's sprite walks. A button has one frame. */
async function showImage() {
  const url = uploaded(form, "image") || stored.url;
  const size = numbers(stored);
  const wanted = size.frameWidth ? { grid: size, play: { end: 2, frameRate: 6 } } : { grid: await strip(url) };
  show(fieldOf(form, "image").parentElement, { url, ...wanted, note: " " });
}

async function showAnimation(parent, place) {
  const data = params(parent, "animationData");
  const typed = numbers(data);
  const endings = ENDINGS[typed.dir ?? 0] ?? [""];
  for (const ending of Object.values(ENDINGS).flat()) fieldOf(parent, `image${ending}`).hidden = !endings.includes(ending);
  const fresh = endings.map((ending) => uploaded(parent, `image${ending}`)).find(Boolean);
  const file = `${data.img}${endings[0]}.png`;
  const url = fresh || urlOf(file);
  const grid = typed.frameWidth || !fresh ? typed : await strip(url);
  const play = { ...typed, end: typed.end < 0 ? undefined : typed.end };
  if (typed.duration) play.frameRate = (1000 * (Math.abs((play.end ?? 0) - (typed.start ?? 0)) + 1)) / typed.duration;
  show(place, { url, grid, play, note: data.img ? `There is no ${file}. Choose an image above.` : "Choose an image to see it play." });
}

// Somebody who may only look has no inputs.
follow(() => {
  if (stored && form.elements.image) showImage();
  if (form.elements.image_up) showAnimation(form, fieldOf(form, "animationData").parentElement);
  for (const row of rowsWith("animationData")) showAnimation(row, row);
});
