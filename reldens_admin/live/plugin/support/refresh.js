// Brings a player in memory, and their browser, up to their rows. It knows no action.
const { move } = require("../rooms/players");
const { dismiss } = require("./accounts");

/**
 * @typedef {import("../game").Game} Game
 * @typedef {{room: any, player: any}} Session
 * @typedef {{stats: any[], state: any, level: any}} Rows
 */

const CHANGED = "Support has changed your character. Please log in again.";

/**
 * The players who had no session at their hold. One who was choosing a character still asks for
 * the room that their browser was told of at login, and must log in again if that has changed.
 * @type {Set<string>}
 */
const absent = new Set();

/** @param {Game} game */
function install(game) {
  const { RoomLogin } = game.require("./lib/rooms/server/login");
  game.wrap(RoomLogin.prototype, "onAuth", async (room, authenticate, ...values) => {
    const user = await authenticate(...values);
    const state = room.roomData && user?.player?.state;
    if (state && absent.delete(String(user.player.id)) && state.room_id !== room.roomData.roomId) {
      dismiss(game, user.id, CHANGED);
      throw new Error(CHANGED);
    }
    return user;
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

module.exports = { CHANGED, absent, install, readRows, refresh };
