// A preset's form: its sprite is previewed on the map, and the tile in another room is picked.

import { describeRoom, fill, pickTile } from "./picker.js";

function chooseSprites(form, preview) {
  const { frame_width: width, frame_height: height } = form.elements;
  const show = () => {
    const { url, margin } = form.querySelector("[name=sprite]:checked")?.dataset ?? {};
    const [x, y] = [Number(margin), Number(margin)];
    preview(url ? { url, x, y, width: width.valueAsNumber, height: height.valueAsNumber } : null);
  };
  form.addEventListener("input", ({ target }) => {
    if (target.name === "sprite") [width.value, height.value] = [target.dataset.width, target.dataset.height];
    if (target.matches(".sprite-filter")) {
      const wanted = target.value.toLowerCase();
      for (const label of form.querySelectorAll(".sprites label")) label.hidden = !label.title.toLowerCase().includes(wanted);
    }
    show();
  });
  show();
}

function chooseTiles(form) {
  const { room, tile_there: tile } = form.elements;
  const pick = async () => {
    const cell = await pickTile(await describeRoom(form.dataset.source, room.value), { tile: tile.valueAsNumber });
    if (cell) fill(tile, cell.tile);
  };
  form.querySelector("[data-pick]").addEventListener("click", pick);
  room.addEventListener("change", () => {
    tile.value = "";
  });
}

export function setUpPreset(form, preview) {
  if (form.elements.frame_width) chooseSprites(form, preview);
  if (form.elements.room) chooseTiles(form);
  (form.querySelector("input[aria-invalid]") ?? form.elements[0]).focus();
}
