// The new map, with the room's contents where they would land.

import { MapViewer } from "../map/viewer.js";

const { source, pins } = JSON.parse(document.getElementById("map-preview").textContent);
const viewer = new MapViewer(document.querySelector(".map"));
const { form } = document.querySelector("[name=shown]");

// Other numbers need another look, which the server insists on.
form.addEventListener("input", ({ target }) => {
  if (target.type === "number") form.querySelector("button.primary").textContent = "Show the result";
});
viewer.setMarkers(pins);
await viewer.load(source);
