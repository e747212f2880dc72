// Reloads the config table, and knows which settings the game copied while it started.
const { applyChange, changesBetween } = require("../client/changes");

/** @typedef {import("../game").Game} Game */

/** The rooms' lists are worked out from these, and again when the rooms are reloaded. */
const ROOM_LISTS = /^(client\/rooms\/selection|server\/players\/guestUser\/allowOnRooms)/;

/** The table as it was last read, without what Reldens and plugins have added to it. */
const stored = { tree: {} };
/**
 * The JSON of each value that was asked for during the start, by its path.
 * @type {Map<string, string | undefined>}
 */
const copied = new Map();

/** @param {Game} game */
async function read({ server, require: load }) {
  const { ConfigManager } = load("./lib/config/server/manager");
  const events = {
    /** @type {(name: string, event: unknown) => unknown} */
    emit: (name, event) =>
      name === "reldens.beforeGetParsedValue" && server.events.emit(name, event),
  };
  const scratch = new ConfigManager({ events, dataServer: server.dataServer });
  await scratch.loadConfigurations();
  return scratch.configList;
}

/**
 * @param {any} tree
 * @param {string} path
 */
const valueAt = (tree, path) => path.split("/").reduce((branch, key) => branch?.[key], tree);

/** @param {Game} game */
function install(game) {
  const { config } = game;
  game.on("serverConfigReady", async () => {
    stored.tree = await read(game);
  });

  const { get } = config;
  let starting = true;
  config.get = function (/** @type {string} */ path, /** @type {unknown} */ fallback) {
    if (starting) {
      const value = valueAt(this, path);
      // Whoever holds a branch sees it change in place.
      if (value?.constructor !== Object && typeof value !== "function") {
        copied.set(path, JSON.stringify(value));
      }
    }
    return get.call(this, path, fallback);
  };
  // What a room reads is no part of the start, however early a player opens it.
  game.on("roomLoginOnCreate", () => {
    starting = false;
  });
  game.whenReady(() => {
    starting = false;
  });
}

/**
 * @param {Game} game
 * @param {import("../undo").Undo} undo
 */
async function reload(game, undo) {
  const { config } = game;
  const tree = await read(game);
  for (const change of changesBetween(stored.tree, tree)) {
    applyChange(config.configList, change, undo.set.bind(undo));
  }
  undo.assign(config, config.configList);
  undo.set(stored, "tree", tree);
}

/**
 * Those of these settings that the game copied at its start, and that are different now.
 * @param {Game} game
 * @param {string[]} settings
 */
function needingRestart(game, settings) {
  const stale = [...copied]
    .filter(([path, json]) => json !== JSON.stringify(valueAt(game.config, path)))
    .map(([path]) => `${path}/`);
  return settings.filter(
    (setting) =>
      !ROOM_LISTS.test(setting) &&
      stale.some((path) => path.startsWith(`${setting}/`) || `${setting}/`.startsWith(path)),
  );
}

module.exports = { ROOM_LISTS, install, needingRestart, reload };
