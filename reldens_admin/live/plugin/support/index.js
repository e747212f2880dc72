// The verbs about players: hold, release, kick and notice.
const accounts = require("./accounts");
const gate = require("./gate");
const { Hold } = require("./hold");
const refresh = require("./refresh");

/** @typedef {import("../game").Game} Game */

/** How long a hold's outcome waits for the panel to ask for it. */
const KEPT_MS = 60_000;
const SENDER = "Notice";

/** @param {Game} game */
function install(game) {
  // The gate comes last, so that it is around the others' hooks.
  for (const part of [accounts, refresh, gate]) part.install(game);
  /** @type {Map<string, Promise<string[]>>} */
  const endings = new Map();

  game.verbs.hold = async (order) => {
    const hold = new Hold(game, order);
    await hold.begin();
    const ending = hold.end();
    endings.set(hold.lock, ending);
    ending.then(() => setTimeout(() => endings.delete(hold.lock), KEPT_MS).unref());
  };

  game.verbs.release = async ({ lock }) => {
    const remarks = await endings.get(lock);
    if (remarks?.length) throw new Error(remarks.join(" "));
  };

  game.verbs.kick = ({ user_id: id }) =>
    accounts.dismiss(game, id, "You have been disconnected by the game's staff.") ? undefined : "They are not online.";

  game.verbs.notice = ({ text }) => {
    if (!game.feature("chat")) throw new Error("Notices appear in the chat, which this game has switched off.");
    const { MessageFactory } = game.require("./lib/chat/message-factory");
    const { ChatConst } = game.require("./lib/chat/constants");
    const rooms = game.scenes.filter((room) => room.clients.length);
    for (const room of rooms) {
      room.broadcast("*", MessageFactory.create(ChatConst.TYPES.GLOBAL, String(text), {}, SENDER));
    }
    return rooms.length ? undefined : "Nobody is online.";
  };
}

module.exports = { install };
