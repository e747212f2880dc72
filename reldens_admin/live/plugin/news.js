// Tells the browsers that are online what a release has changed. client/news.js is the other end.
const { changesBetween } = require("./client/changes");
const { NEWS } = require("./client/news");
const { hasScript } = require("./script");

/** @typedef {import("./game").Game} Game */

/**
 * A version for each file that has been published since the start. Browsers cache assets for a day.
 * @type {Record<string, string>}
 */
const versions = {};

/** @param {Game} game */
function install(game) {
  game.on("beforeSuperInitialGameData", (data) => {
    data.assetVersions = versions;
  });
}

/**
 * The config as a browser gets it when it logs in.
 * @param {Game} game
 */
const clientConfig = (game) => JSON.parse(JSON.stringify(game.config.client));

/**
 * @param {Game} game
 * @param {unknown} before What `clientConfig` gave before the release.
 * @param {import("./assets").FileWrite[]} files
 * @param {string[]} reloaded
 */
async function tell(game, before, files, reloaded) {
  const changed = Object.fromEntries(
    files.map((file) => [file.path, file.after?.slice(0, 12) ?? ""]),
  );
  Object.assign(versions, changed);
  /** @type {import("./client/news").News} */
  const news = { act: NEWS, config: changesBetween(before, clientConfig(game)), versions: changed };
  if (reloaded.includes("audio")) news.globalAudios = game.server.audioManager?.globalAudios;
  if (reloaded.includes("skills")) {
    await game.feature("actions")?.initialGameDataEnricher.withClassPathLabels(game, news);
  }
  // The lobby reaches those who are between rooms. A room's own socket puts this before its swap.
  const { gameRoomInstanceId: lobby } = game.server.loginManager.activePlayers;
  for (const room of game.instances.filter((each) => each.roomData || each.roomId === lobby)) {
    for (const client of room.clients) if (hasScript(client)) client.send("*", news);
  }
}

module.exports = { clientConfig, install, tell };
