// Everything by which the game reads or writes a player's rows passes here, and can be made to wait.
const { AsyncLocalStorage } = require("node:async_hooks");

/** @typedef {import("../game").Game} Game */

/** @type {Map<string, number>} How many calls are under way, by the player's id. */
const underWay = new Map();
/** @type {Map<string, Gate>} */
const closed = new Map();
/** The sessions whose memory is out of date for good. The game saves them no more. */
const abandoned = new WeakSet();

class Gate {
  constructor() {
    this.inside = new AsyncLocalStorage();
    /** @type {() => void} */
    this.onOpen = () => {};
    /** @type {Promise<void>} */
    this.opened = new Promise((resolve) => {
      this.onOpen = resolve;
    });
  }

  /**
   * It closes only between calls, since one that has begun may make others.
   * @param {string} id
   */
  tryClosing(id) {
    if (underWay.has(id) || closed.has(id)) return false;
    closed.set(id, this);
    return true;
  }

  /**
   * Run the plugin's own work, whose calls pass.
   * @template T
   * @param {() => T} work
   */
  enter(work) {
    return this.inside.run(true, work);
  }

  open() {
    for (const [id, gate] of closed) if (gate === this) closed.delete(id);
    this.inside.disable();
    this.onOpen();
  }
}

/**
 * @param {unknown} playerId Undefined for what is no player's, such as a trader's stock.
 * @param {() => unknown} call
 */
async function pass(playerId, call) {
  if (playerId === undefined) return call();
  const id = String(playerId);
  for (let gate = closed.get(id); gate && !gate.inside.getStore(); gate = closed.get(id)) {
    await gate.opened;
  }
  underWay.set(id, (underWay.get(id) ?? 0) + 1);
  try {
    return await call();
  } finally {
    const left = (underWay.get(id) ?? 1) - 1;
    if (left) underWay.set(id, left);
    else underWay.delete(id);
  }
}

/** @param {Game} game */
function install(game) {
  const scene = game.require("./lib/rooms/server/scene").RoomScene.prototype;
  const login = game.require("./lib/rooms/server/login").RoomLogin.prototype;
  const items = game.require("@reldens/items-system").ItemsManager.prototype;
  const levels = game.require("@reldens/skills").ClassPath.prototype;
  const { ACTIONS } = game.require("./lib/inventory/constants").InventoryConst;

  /**
   * @param {any} owner
   * @param {string[]} names
   * @param {(self: any, ...values: any[]) => unknown} whose
   */
  const guard = (owner, names, whose) => {
    for (const name of names) {
      game.wrap(owner, name, (self, original, ...values) =>
        pass(whose(self, ...values), () => original(...values)),
      );
    }
  };
  /** @type {(room: any, session: string) => any} */
  const playerIn = (room, session) => room.state.players.get(session);
  /** @type {(_: any, __: any, options: any) => unknown} */
  const joining = (_, __, options) => options?.selectedPlayer;

  game.wrap(scene, "savePlayerStats", (_, save, player, client) => abandoned.has(player) || save(player, client));
  game.wrap(scene, "savePlayerState", (room, save, id) => abandoned.has(playerIn(room, id)) || save(id));
  guard(scene, ["savePlayerStats"], (_, player) => player.player_id);
  guard(scene, ["savePlayerState"], (room, id) => playerIn(room, id)?.player_id);
  guard(scene, ["onLeave", "nextSceneInitialPosition"], (room, client) => playerIn(room, client.sessionId)?.player_id);
  guard(login, ["onAuth"], joining);
  guard(scene, ["onJoin"], joining);
  guard(items, ["addItem", "removeItem", "modifyItemQty"], (manager) => manager.owner?.player_id);
  guard(levels, ["addExperience"], (path) => path.owner?.player_id);

  // A click on an item is dropped and not kept, since the item may be gone by the end of the wait.
  game.on("beforeSceneExecuteMessages", (event) => {
    const { messageData: message, playerSchema: player } = event;
    if (!player || !String(message.act).startsWith(ACTIONS.PREFIX)) return;
    const isGone = message.act === ACTIONS.EQUIP && !player.inventory?.manager.items[message.idx];
    if (isGone || closed.has(player.player_id)) event.canContinue = false;
  });
}

module.exports = { Gate, abandoned, install };
