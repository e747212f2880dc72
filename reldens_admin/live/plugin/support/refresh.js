// Brings a player in memory, and their browser, up to their rows. It knows no action.
const { move, send } = require("../rooms/players");

/**
 * @typedef {import("../game").Game} Game
 * @typedef {{room: any, player: any}} Session
 * @typedef {{stats: any[], state: any, level: any}} Rows
 */

/**
 * The players who had no session at their hold. One who was choosing a character still goes to
 * the room that their browser was told of at login.
 * @type {Set<string>}
 */
const absent = new Set();

/** @param {Game} game */
function install(game) {
  const { GameConst } = game.require("./lib/game/constants");
  /** @type {WeakMap<object, {x: number, y: number}>} */
  const astray = new WeakMap();
  game.on("createdPlayerSchema", (_client, user, player, room) => {
    const { room_id: roomId, x, y } = user.player.state;
    if (absent.delete(player.player_id) && roomId !== room.roomData.roomId) astray.set(player, { x, y });
  });
  game.on("beforeSceneExecuteMessages", async ({ room, client, messageData, playerSchema: player }) => {
    const point = messageData.act === GameConst.CLIENT_JOINED && astray.get(player);
    if (!point) return;
    astray.delete(player);
    await send(game, room, client, await game.server.roomsManager.loadRoomById(player.state.room_id), point);
  });
}

/**
 * @param {Game} game
 * @param {string} id The player's.
 * @returns {Promise<Rows>}
 */
async function readRows(game, id) {
  const table = (/** @type {string} */ name) => game.server.dataServer.getEntity(name);
  return {
    stats: await table("playersStats").loadBy("player_id", id),
    state: await table("playersState").loadOneBy("player_id", id),
    level: await table("skillsOwnersClassPath").loadOneBy("owner_id", id),
  };
}

/** @param {Session} session */
const clientOf = ({ room, player }) => room.clients.getById(player.sessionId);

/**
 * Only the differences are added, so that a hit taken during the hold still counts.
 * @param {Game} game
 * @param {Session} session
 * @param {any[]} before
 * @param {any[]} after
 */
async function refreshStats(game, session, before, after) {
  const { room, player } = session;
  for (const [key, { id }] of Object.entries(game.config.client.players.initialStats)) {
    const [old, now] = [before, after].map((rows) => rows.find((row) => row.stat_id === id));
    if (!old || !now || !(key in player.stats)) continue;
    for (const [values, column] of [
      [player.stats, "value"],
      [player.statsBase, "base_value"],
    ]) {
      if (now[column] !== old[column]) values[key] = Math.max(0, values[key] + now[column] - old[column]);
    }
  }
  await room.savePlayerStats(player, clientOf(session));
}

/**
 * @param {Game} game
 * @param {Session} session
 */
async function refreshItems(game, session) {
  const { inventory } = session.player;
  if (!inventory) return;
  const { ItemsFactory } = game.require("./lib/inventory/server/items-factory");
  const { ItemsConst } = game.require("@reldens/items-system");
  const { manager } = inventory;
  /** @type {any[]} */
  const rows = await inventory.dataServer.modelsManager.loadOwnerItems(manager.getOwnerId());
  const held = new Map(Object.values(manager.items).map((item) => [item.id, item]));
  if (rows.length === held.size && rows.every((row) => held.get(row.id)?.qty === row.qty)) return;

  session.player.tradeInProgress?.cancelExchange();
  /** @type {Record<string, unknown>} */
  const items = {};
  for (const row of rows) {
    // An item that stays keeps its timers, and the name by which the browser knows it.
    const item = held.get(row.id) ?? (await ItemsFactory.fromModel(row, manager));
    items[item.getInventoryId()] = Object.assign(item, { qty: row.qty, is_active: row.is_active });
  }
  await manager.setItems(items);
  // Only this makes the browser draw the equipment slots again.
  const groups = game.config.getWithoutLogs("inventory/groups/groupBaseData", {});
  clientOf(session)?.send("*", { act: ItemsConst.ACTION_SET_GROUPS, owner: manager.getOwnerId(), groups });
}

/**
 * @param {Game} game
 * @param {Session} session
 * @param {any} row
 */
async function refreshLevel(game, { player }, row) {
  if (!row || !player.skillsServer) return;
  const { SkillConst } = game.require("@reldens/skills");
  const { classPath: path, client: sender } = player.skillsServer;
  path.currentExp = Number(row.currentExp);
  if (Number(row.currentLevel) !== path.currentLevel) {
    const known = Object.keys(path.currentSkills);
    path.currentLevel = Number(row.currentLevel);
    path.currentLabel = path.getCurrentLabel();
    await path.setOwnerSkills(false);
    const news = {
      lvl: path.currentLevel,
      lab: path.currentLabel,
      ne: path.getLevelInstance(path.currentLevel) ? path.getNextLevelExperience() : 0,
      skl: Object.keys(path.currentSkills).filter((key) => !known.includes(key)),
    };
    await sender.runBehaviors(news, SkillConst.ACTION_LEVEL_UP, SkillConst.BEHAVIOR_SEND, path.getOwnerId());
  }
  await sender.sendLevelExperienceAdded(path);
}

/**
 * @param {Game} game
 * @param {Session} session
 * @param {any} before
 * @param {any} after
 */
async function refreshPlace(game, { player }, before, after) {
  if (!after || ["room_id", "x", "y", "dir"].every((key) => before?.[key] === after[key])) return;
  const room = await game.server.loginManager.getRoomNameById(after.room_id);
  player.state.dir = after.dir;
  if (!(await move(game, { player_id: player.player_id, room, x: after.x, y: after.y }))) {
    throw new Error("They were leaving the game.");
  }
}

/**
 * @param {Game} game
 * @param {Session} session
 * @param {Rows} before What the rows held when the hold began.
 */
async function refresh(game, session, before) {
  const after = await readRows(game, session.player.player_id);
  await refreshStats(game, session, before.stats, after.stats);
  await refreshItems(game, session);
  await refreshLevel(game, session, after.level);
  await refreshPlace(game, session, before.state, after.state);
}

module.exports = { absent, install, readRows, refresh };
