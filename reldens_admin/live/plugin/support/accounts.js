// Bans, kicks and roles.
const { DISMISSED } = require("../client/dismissal");

/** @typedef {import("../game").Game} Game */

const BANNED_STATUS = "0";
const BANNED = "This account is banned.";
const NOBODY = "nobody@reldens-admin.invalid";
/** WebSocket's "policy violation". On this code, even the stock client goes back to its login. */
const CLOSE_CODE = 1008;

/**
 * In a game whose new accounts have that status, it cannot mean a ban.
 * @param {Game} game
 * @param {any} user
 */
const isBanned = (game, user) =>
  String(user?.status) === BANNED_STATUS &&
  String(game.config.server.players.initialUser.status) !== BANNED_STATUS;

/** @param {Game} game */
const users = (game) => game.server.dataServer.getEntity("users");

/** @param {Game} game */
function install(game) {
  const room = game.require("./lib/rooms/server/login").RoomLogin.prototype;
  const login = game.require("./lib/game/server/login-manager").LoginManager.prototype;
  const manager = game.require("./lib/users/server/manager").UsersManager.prototype;

  // Every way into every room ends here. The user that it gives may be a remembered one.
  game.wrap(room, "onAuth", async (_, authenticate, ...values) => {
    const user = await authenticate(...values);
    if (user && isBanned(game, await users(game).loadById(user.id))) throw new Error(BANNED);
    return user;
  });
  game.wrap(login, "roleAuthenticationCallback", async (_, authenticate, ...values) => {
    const user = await authenticate(...values);
    return !isBanned(game, user) && user;
  });
  // A recovery writes its time into the status. It gets the answer for an unknown address.
  game.wrap(login, "processForgotPassword", async (_, recover, form) => {
    const user = form.email && (await game.server.usersManager.loadUserByEmail(form.email));
    return recover(isBanned(game, user) ? { ...form, email: NOBODY } : form);
  });
  // A ban may also come while the e-mail is being sent.
  game.wrap(manager, "updateUserByEmail", (_, update, email, patch) =>
    "status" in patch && isBanned(game, { status: BANNED_STATUS })
      ? users(game).update({ email, status: { operator: "NOT", value: BANNED_STATUS } }, patch)
      : update(email, patch),
  );
}

/**
 * @param {Game} game
 * @param {(id: number) => boolean} isWanted
 * @returns {{room: any, client: any}[]} The connections of these accounts, to every room.
 */
const connections = (game, isWanted) =>
  game.instances.flatMap((room) =>
    [...room.clients].filter((client) => isWanted(client.auth?.id)).map((client) => ({ room, client })),
  );

/**
 * Close an account's connections. The game saves its player as at any logout.
 * @param {Game} game
 * @param {number} userId
 * @param {string} text For the player.
 * @returns {boolean} Whether it had any.
 */
function dismiss(game, userId, text) {
  const found = connections(game, (id) => id === userId);
  for (const { client } of found) client.send("*", { act: DISMISSED, text });
  for (const { client } of found) client.leave(CLOSE_CODE);
  return found.length > 0;
}

/**
 * Take in the bans and the roles of those of these accounts that are connected.
 * @param {Game} game
 * @param {Set<number>} userIds
 */
async function refreshAccounts(game, userIds) {
  const found = connections(game, (id) => userIds.has(id));
  for (const id of new Set(found.map(({ client }) => client.auth.id))) {
    const user = await users(game).loadById(id);
    if (isBanned(game, user)) dismiss(game, id, BANNED);
    for (const { room, client } of found.filter((each) => each.client.auth.id === id)) {
      client.auth.role_id = user.role_id;
      const active = room.activePlayerBySessionId(client.sessionId, room.roomId, false);
      for (const copy of [active, room.state?.players?.get(client.sessionId)]) {
        if (copy) copy.roleId = user.role_id;
      }
    }
  }
}

module.exports = { dismiss, install, refreshAccounts };
