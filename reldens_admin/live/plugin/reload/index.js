const config = require("./config");
const content = require("./content");
const rooms = require("./rooms");

/**
 * What a release can have read again, in the order in which it is done. Each loads into a
 * stand-in, and only then changes the game, through `undo`.
 * @type {Map<string, (game: import("../game").Game, undo: import("../undo").Undo) => Promise<void>>}
 */
const RELOADS = new Map([
  ["config", config.reload],
  ["rooms", rooms.reload],
  ["items", content.items],
  ["skills", content.skills],
  ["stats", content.stats],
  ["audio", content.audio],
  ["text", content.text],
]);

module.exports = { RELOADS };
