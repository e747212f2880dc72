// Turns compact scene data back into the JSON that Reldens' client expects. See ../compact.js.
const { inflate } = require("./inflate");

/** No JSON starts with it. */
const MARK = "Z";
/** Colyseus sends text as UTF-8, in which a character of one byte holds this many bits. */
const BITS = 7;

/** @param {string} text Scene data, whether compact or not. */
function expand(text) {
  if (!text?.startsWith(MARK)) return text;
  const bytes = inflate((position) => {
    const index = MARK.length + Math.floor(position / BITS);
    if (index >= text.length) throw new Error("The compact scene data is cut short.");
    return (text.charCodeAt(index) >> (position % BITS)) & 1;
  });
  return new TextDecoder().decode(bytes);
}

/** @param {any} reldens */
function install(reldens) {
  // The state may arrive before or after this event. Either way, whoever reads it gets JSON.
  reldens.events.on("reldens.joinedRoom", (/** @type {any} */ { state }) => {
    if (!state || !("sceneData" in state)) return;
    let text = expand(state.sceneData);
    Object.defineProperty(state, "sceneData", {
      get: () => text,
      set: (received) => {
        text = expand(received);
      },
    });
  });
}

module.exports = { install, expand, MARK, BITS };
