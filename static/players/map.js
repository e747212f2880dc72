// A player on a room's map and, on the page that moves players, the place to move them to.

import { MapViewer } from "../map/viewer.js";

const { source, pins } = JSON.parse(document.getElementById("player-map").textContent);
const viewer = new MapViewer(document.querySelector(".map"));
const form = document.getElementById("place");

function showPlace() {
  const { x, y } = form.elements;
  for (const button of form.querySelectorAll("[data-x]")) {
    button.ariaPressed = button.dataset.x === x.value && button.dataset.y === y.value;
  }
  viewer.setMarkers([...pins, { x: +x.value, y: +y.value, text: "To here", colour: "#5fdcc0" }]);
}

function setPlace(place) {
  for (const [name, value] of Object.entries(place)) form.elements[name].value = value;
  showPlace();
}

if (form) {
  viewer.addEventListener("pick", ({ detail }) => setPlace({ x: Math.floor(detail.x), y: Math.floor(detail.y) }));
  form.addEventListener("input", showPlace);
  for (const button of form.querySelectorAll("[data-x]")) {
    button.addEventListener("click", () => setPlace(button.dataset));
  }
  showPlace();
} else {
  viewer.setMarkers(pins);
}
await viewer.load(source);
