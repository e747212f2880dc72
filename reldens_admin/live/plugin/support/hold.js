// Keeps the game from writing some players' rows for as long as the panel holds a named lock.
const { setTimeout: sleep } = require("node:timers/promises");
const { dismiss, refreshAccounts } = require("./accounts");
const { Gate, abandoned } = require("./gate");
const { CHANGED, absent, readRows, refresh } = require("./refresh");

/**
 * @typedef {import("../game").Game} Game
 * @typedef {import("./refresh").Session} Session
 */

const LOCK = /^reldens_admin_[0-9a-f]{32}$/;
const PAUSE_MS = 25;
/** How long a player may take to finish a save, or to arrive in a room. */
const SETTLE_MS = 4000;

/** @param {unknown} ids */
function checkedIds(ids) {
  if (!Array.isArray(ids) || !ids.every(Number.isInteger)) throw new Error("The ids are not a list of numbers.");
  return ids;
}

class Hold {
  /**
   * @param {Game} game
   * @param {any} order
   */
  constructor(game, order) {
    if (!LOCK.test(order.lock)) throw new Error("That is not the name of a hold's lock.");
    this.game = game;
    this.lock = order.lock;
    this.playerIds = new Set(checkedIds(order.player_ids).map(String));
    this.userIds = new Set(checkedIds(order.user_ids));
    this.gate = new Gate();
    /** @type {Map<Session, import("./refresh").Rows>} */
    this.saved = new Map();
  }

  /** @returns {Session[]} */
  get sessions() {
    return this.game.scenes.flatMap((room) =>
      [...room.state.players.values()]
        .filter((player) => this.playerIds.has(player.player_id))
        .map((player) => ({ room, player })),
    );
  }

  /** Close the gate on every player, and save those who are online. */
  async begin() {
    try {
      await this.close();
      const { sessions } = this;
      for (const id of this.playerIds) absent.add(id);
      await this.gate.enter(() => Promise.all(sessions.map((session) => this.save(session))));
    } catch (error) {
      this.gate.open();
      throw error;
    }
  }

  async close() {
    const open = new Set(this.playerIds);
    for (const deadline = Date.now() + SETTLE_MS; ; await sleep(PAUSE_MS)) {
      // The session that a player leaves behind saves them once more, after the next has begun.
      const leaving = this.sessions.filter(({ player }) => player.physicalBody?.isChangingScene);
      for (const id of open) {
        if (leaving.every(({ player }) => player.player_id !== id) && this.gate.tryClosing(id)) open.delete(id);
      }
      if (!open.size) return;
      if (Date.now() > deadline) throw new Error("A player is between rooms. Try again in a moment.");
    }
  }

  /** @param {Session} session */
  async save(session) {
    const { room, player } = session;
    absent.delete(player.player_id);
    await room.savePlayerStats(player);
    await room.savePlayerState(player.sessionId);
    this.saved.set(session, await readRows(this.game, player.player_id));
  }

  async isOver() {
    try {
      const [{ free }] = await this.game.server.dataServer.rawQuery(`SELECT IS_FREE_LOCK('${this.lock}') AS free`);
      return Number(free) === 1;
    } catch {
      return false; // While the database is away, the game could save nothing anyway.
    }
  }

  /**
   * Wait for the panel to let go, and take in what it wrote.
   * @returns {Promise<string[]>} A sentence for each thing that did not go as planned.
   */
  async end() {
    while (!(await this.isOver())) await sleep(PAUSE_MS);
    const remarks = await this.gate.enter(() =>
      Promise.all([...this.saved].map(([session, rows]) => this.takeIn(session, rows))),
    );
    this.gate.open();
    try {
      await refreshAccounts(this.game, this.userIds);
    } catch (error) {
      this.game.log("The accounts of a hold were not read again.", error);
      remarks.push("A ban or a role takes effect when the player next enters a room.");
    }
    return remarks.filter(Boolean);
  }

  /**
   * @param {Session} session
   * @param {import("./refresh").Rows} rows
   */
  async takeIn(session, rows) {
    const { player } = session;
    try {
      await refresh(this.game, session, rows);
      return "";
    } catch (error) {
      // The rows are right, and a new login reads them.
      abandoned.add(player);
      dismiss(this.game, Number(player.userId), CHANGED);
      this.game.log(`${player.playerName} was logged out.`, error);
      return `${player.playerName} could not take it in while playing, and gets it at the next login.`;
    }
  }
}

module.exports = { Hold };
