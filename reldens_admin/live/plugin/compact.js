// The compact encoding of scene data: its JSON, deflated, and written seven bits to a character.
// The panel's preview, in engine/compact.py, deflates with the same options.
const { constants, deflateRawSync } = require("node:zlib");
const { BITS, MARK } = require("./client/expand");

// This strategy skips the shortest matches, which are where Node's zlib and Python's differ.
const OPTIONS = { level: 9, strategy: constants.Z_FILTERED };

/**
 * @param {string} json
 * @returns {string} The JSON itself, if that is no larger.
 */
function compact(json) {
  const deflated = deflateRawSync(json, OPTIONS);
  const characters = Buffer.alloc(Math.ceil((deflated.length * 8) / BITS));
  for (let index = 0; index < characters.length; index++) {
    const byte = Math.floor((index * BITS) / 8);
    const pair = deflated[byte] | ((deflated[byte + 1] ?? 0) << 8);
    characters[index] = (pair >> ((index * BITS) % 8)) % 2 ** BITS;
  }
  const text = MARK + characters.toString("latin1");
  return text.length < Buffer.byteLength(json) ? text : json;
}

module.exports = { compact };
