// A room's Music tab: the player follows the choice.

const form = document.querySelector("form.music");
const audio = form.querySelector("audio");
const urls = new Map(Object.entries(JSON.parse(document.getElementById("sound-urls").textContent)));

function update() {
  const chosen = form.elements.tune.value.split(",").map((name) => urls.get(name));
  const url = form.querySelector(".upload").dataset.url || chosen.find(Boolean);
  audio.pause();
  audio.hidden = !url;
  if (url) audio.src = url;
}

form.addEventListener("input", update);
update();
