// A skill's form shows the parts that its type uses, and any other only if it has rows.

const types = JSON.parse(document.getElementById("types-of-parts").textContent);
const chosen = document.getElementById("id_type");

function showParts() {
  for (const [prefix, wanting] of Object.entries(types)) {
    const part = document.querySelector(`.inline[data-prefix="${prefix}"]`);
    const isWanted = wanting.includes(Number(chosen.value));
    if (!part) continue;
    part.hidden = !isWanted && !part.querySelector(".row");
    if (isWanted) part.open = true;
  }
}

// Somebody who may only look has no inputs.
if (chosen) {
  chosen.addEventListener("change", showParts);
  showParts();
}
