// Reloads what Reldens' features cache at the start. A feature that is off has nothing to reload.

/** @typedef {(game: import("../game").Game, undo: import("../undo").Undo) => Promise<void>} Reload */

/** @type {Reload} */
async function items(game, undo) {
  const feature = game.feature("inventory");
  if (!feature) return;
  const { ServerSubscriber } = game.require("./lib/inventory/server/subscribers/server-subscriber");
  const scratch = Object.create(game.config);
  await ServerSubscriber.initializeInventory(scratch, feature.modelsManager);
  const { inventory } = game.config;
  // The inventories of online players hold this list, and need it to receive a new item.
  if (inventory.items) undo.refill(inventory.items, scratch.inventory.items || {});
  else undo.set(inventory, "items", scratch.inventory.items);
  undo.set(inventory, "groups", scratch.inventory.groups);
}

/** @type {Reload} */
async function skills(game, undo) {
  const feature = game.feature("actions");
  if (!feature) return;
  const { DataLoader } = game.require("./lib/actions/server/data-loader");
  const { client } = game.config;
  /** @type {(branch: any, id: string) => object} Those that come from the config table. */
  const defaults = ({ animations }, id) => ({
    animations: Object.fromEntries(Object.entries(animations).filter(([, it]) => !(id in it))),
  });
  const scratch = Object.create(game.config);
  scratch.client = {
    skills: defaults(client.skills, "skillId"),
    levels: defaults(client.levels, "levelId"),
  };
  await DataLoader.enrichConfig(scratch, feature.skillsModelsManager, game.server.dataServer);
  undo.set(game.config, "skills", scratch.skills);
  undo.refill(client.skills.animations, scratch.client.skills.animations);
  undo.refill(client.levels.animations, scratch.client.levels.animations);
  undo.set(feature.initialGameDataEnricher, "classesData", false);
}

/** @type {Reload} */
async function stats(game, undo) {
  const feature = game.feature("users");
  if (!feature?.stats) return;
  const scratch = Object.create(feature);
  await scratch.preparePlayersStats({ client: { players: {} } });
  const { players } = game.config.client;
  // Saving an online player looks up each stat that they came with. A new player gets those listed.
  for (const key of Object.getOwnPropertyNames(players.initialStats)) {
    if (Object.hasOwn(scratch.statsByKey, key)) continue;
    Object.defineProperty(scratch.statsByKey, key, { value: players.initialStats[key] });
  }
  undo.assign(feature, scratch);
  undo.set(players, "initialStats", scratch.statsByKey);
}

/** @type {Reload} */
async function audio({ server }, undo) {
  if (!server.audioManager) return;
  const scratch = Object.create(server.audioManager);
  Object.assign(scratch, { globalAudios: {}, roomsAudios: {} });
  await scratch.loadAudioCategories();
  await scratch.loadGlobalAudios();
  for (const room of server.roomsManager.loadedRooms) await scratch.loadRoomAudios(room.roomId);
  // A deleted room stays open while it has players.
  scratch.roomsAudios = { ...server.audioManager.roomsAudios, ...scratch.roomsAudios };
  undo.assign(server.audioManager, scratch);
}

/** @type {Reload} */
async function text(game, undo) {
  const configList = { client: {} };
  const serverManager = { configManager: { configList } };
  await game.feature("snippets")?.configurationEnricher.withLocalesAndSnippets({ serverManager });
  undo.assign(game.config.client, configList.client);
}

module.exports = { audio, items, skills, stats, text };
