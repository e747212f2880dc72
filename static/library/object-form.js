// An object's form: each sprite and animation row gets a preview that follows what is typed.

import { numbers } from "./preview.js";
import { follow, form, input, params, rowsWith, sheetOf, show } from "./sprite-forms.js";

function update() {
  const client = params(form, "client_params");
  const { frameStart = 0, frameEnd = 0, frameRate } = numbers(client);
  const sprites = rowsWith("asset_file");
  const named = (key) => sprites.find((row) => input(row, "asset_key").value === key);
  const own = named(client.asset_key || input(form, "client_key")?.value) ?? sprites[0];
  for (const row of sprites) {
    const play = row === own && frameEnd ? { start: frameStart, end: frameEnd, frameRate } : {};
    show(row, { ...sheetOf(row, "asset_file"), play });
  }
  for (const row of rowsWith("animationKey")) {
    const animation = params(row, "animationData");
    const typed = numbers(animation);
    const sprite = animation.asset_key ? named(animation.asset_key) : sprites[0];
    // As in the game, a frame of 0 falls back to the object's own.
    const play = { start: typed.start || frameStart, end: typed.end || frameEnd, frameRate: typed.frameRate ?? frameRate };
    show(row, sprite ? { ...sheetOf(sprite, "asset_file"), play } : { note: "Add its sprite to this object to see it play." });
  }
}

follow(update);
