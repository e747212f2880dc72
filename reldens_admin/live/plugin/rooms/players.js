// Sends a player to a room as an exit would, so that they stay logged in.

/**
 * @typedef {import("../game").Game} Game
 * @typedef {{x: number, y: number}} Point
 */

/** The clients whose browser has finished drawing its room. */
const arrived = new WeakSet();
/**
 * The players between two rooms, by id: where they go, and the session that they leave.
 * @type {Map<string, Point & {session: string}>}
 */
const travelling = new Map();

/** @param {Game} game */
function install(game) {
  const { GameConst } = game.require("./lib/game/constants");
  game.on("beforeSceneExecuteMessages", ({ client, messageData }) => {
    if (messageData.act === GameConst.CLIENT_JOINED) arrived.add(client);
  });
  // The database keeps whole pixels only, and a room may scatter those who join it.
  game.on("createdPlayerSchema", (_client, _user, player) => {
    const goal = travelling.get(player.player_id);
    if (goal) Object.assign(player.state, { x: goal.x, y: goal.y });
  });
  const { RoomScene } = game.require("./lib/rooms/server/scene");
  game.wrap(RoomScene.prototype, "onLeave", async (_room, leave, client, ...rest) => {
    try {
      await leave(client, ...rest);
    } finally {
      for (const [id, { session }] of travelling) {
        if (session === client.sessionId) travelling.delete(id);
      }
    }
  });
}

/**
 * A dead player waits, because the timer that revives them belongs to their room.
 * @param {any} room
 * @param {any} client
 */
function canTravel(room, client) {
  const player = room.state.players.get(client.sessionId);
  return (
    arrived.has(client) &&
    player?.physicalBody &&
    !player.physicalBody.isChangingScene &&
    !player.isDeath() &&
    !travelling.has(player.player_id)
  );
}

/**
 * @param {Game} game
 * @param {any} room
 * @param {any} client
 * @param {string} name Of the room to enter.
 */
const mayEnter = (game, room, client, name) =>
  !client.auth.email.includes(room.guestEmailDomain) ||
  Object.hasOwn(game.server.roomsManager.availableRoomsGuest, name);

/**
 * @param {Game} game
 * @param {any} model
 * @param {Point} point
 */
function isOnMap(game, model, { x, y }) {
  const map = game.config.server.maps[model.roomMap];
  return x >= 0 && y >= 0 && x < map.width * map.tilewidth && y < map.height * map.tileheight;
}

/**
 * @param {any} room
 * @param {any} player
 * @param {Point} point
 */
function place(room, player, { x, y }) {
  room.clearMovementIntervals(player.player_id);
  player.physicalBody.resetAuto();
  player.physicalBody.stopFull();
  // The world's next step copies the body's position into the state.
  Object.assign(player.physicalBody.position, [x, y]);
  Object.assign(player.state, { x, y });
}

/**
 * @param {Game} game
 * @param {any} room
 * @param {any} client
 * @param {any} model Of the room to enter.
 * @param {Point} [point] By default they keep their place, if the map still has it.
 */
async function send(game, room, client, model, point) {
  const { GameConst } = game.require("./lib/game/constants");
  const { sessionId: id } = client;
  const player = room.state.players.get(id);
  const { physicalBody: body, state } = player;
  const before = { scene: state.scene, room_id: state.room_id, x: state.x, y: state.y };
  const { X, Y } = game.require("./lib/rooms/constants").RoomsConst.RETURN_POINT_KEYS;
  const start = model.returnPointDefault;
  const kept = !start || isOnMap(game, model, before) ? before : { x: start[X], y: start[Y] };
  const { x, y } = point ?? kept;

  body.isChangingScene = true;
  travelling.set(player.player_id, { x, y, session: id });
  place(room, player, { x, y });
  Object.assign(state, { scene: model.roomName, room_id: model.roomId });
  try {
    await room.savePlayerStats(player);
    if (!room.state.players.has(id)) return;
    if (!(await room.savePlayerState(id))) throw new Error(`${player.playerName} was not saved.`);
  } catch (error) {
    if (player.physicalBody) place(room, player, before);
    Object.assign(state, before);
    travelling.delete(player.player_id);
    body.isChangingScene = false;
    throw error;
  }
  if (!room.state.players.has(id)) return;

  const teams = game.feature("teams");
  if (teams) {
    const handlers = "./lib/teams/server/event-handlers/end-player-hit-change-point-team-handler";
    await game.require(handlers).EndPlayerHitChangePointTeamHandler.savePlayerTeam(player, teams);
  }
  // Only this client is told. The others would draw a second copy of a player who stays in sight.
  const prev = room.roomName;
  client.send("*", { act: GameConst.CHANGING_SCENE, id, scene: prev, prev });
  room.roomWorld.removeBody(body);
  client.send("*", { act: GameConst.RECONNECT, player, prev });
}

/**
 * The verb `move`.
 * @param {Game} game
 * @param {{player_id: unknown, room: string} & Point} order
 * @returns {Promise<boolean>} Whether the character is online in this process.
 */
async function move(game, { player_id: id, room: name, x, y }) {
  const [found] = game.scenes.flatMap((room) =>
    [...room.clients]
      .map((client) => ({ room, client, player: room.state.players.get(client.sessionId) }))
      .filter(({ player }) => player?.player_id === String(id)),
  );
  if (!found) return false;
  const { room, client, player } = found;
  const { loadedRoomsByName: models } = game.server.roomsManager;
  if (!Object.hasOwn(models, name)) throw new Error(`The game has no room ${name}. Publish it.`);
  if (![x, y].every(Number.isFinite) || !isOnMap(game, models[name], { x, y })) {
    throw new Error(`That point is not on the map of ${name}.`);
  }
  if (!mayEnter(game, room, client, name)) throw new Error(`Guests may not enter ${name}.`);
  if (!canTravel(room, client)) {
    throw new Error(`${player.playerName} is dead or between rooms. Try again in a moment.`);
  }
  if (room.roomName === name) place(room, player, { x, y });
  else await send(game, room, client, models[name], { x, y });
  return true;
}

module.exports = { canTravel, install, mayEnter, move, send };
