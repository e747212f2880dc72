// Making and closing rooms. Reldens expects one room of each name, made once and without a fault.

/** @typedef {import("../game").Game} Game */

/** @type {Set<Promise<void>>} */
const beingMade = new Set();
/**
 * The room of each client who has gone and is still being saved.
 * @type {Map<object, object>}
 */
const leaving = new Map();

/** @param {Game} game */
function install(game) {
  const { RoomScene } = game.require("./lib/rooms/server/scene");

  game.wrap(RoomScene.prototype, "onCreate", async (room, create, options) => {
    const previous = options.roomsManager.instanceIdByName[room.roomName];
    // A room writes its objects into this, so two of one name cannot share it.
    const made = create({ ...options, roomData: { ...options.roomData } });
    beingMade.add(made);
    try {
      await made;
    } catch (error) {
      // Without a login manager it was only turned away, because another is being made.
      if (room.loginManager) discard(room, options.roomsManager, previous);
      throw error;
    } finally {
      beingMade.delete(made);
    }
  });

  // A player whose saving fails stays in the room's state for good, so that cannot tell.
  game.wrap(RoomScene.prototype, "onLeave", (room, leave, client, ...rest) => {
    leaving.set(client, room);
    return leave(client, ...rest).finally(() => leaving.delete(client));
  });

  // Reldens cleans up only after the newest room of a name.
  game.wrap(RoomScene.prototype, "onDispose", (room, dispose) => {
    if (!room.loginManager) return dispose();
    const { roomsManager, activePlayers } = room.loginManager;
    const ids = roomsManager.instanceIdByName;
    const newest = ids[room.roomName];
    ids[room.roomName] = room.roomId;
    const disposed = dispose();
    ids[room.roomName] = newest;
    clearTimeout(room.disposeTimeoutTimer);
    delete activePlayers.playersByRoomId[room.roomId];
    return disposed;
  });
}

/**
 * Left alone, a room that failed half way keeps its timers, and blocks its name for good.
 * @param {any} room
 * @param {any} manager
 * @param {string | undefined} previous
 */
function discard(room, manager, previous) {
  delete manager.creatingInstances[room.roomName];
  delete manager.createdInstances[room.roomId];
  manager.instanceIdByName[room.roomName] = previous;
  room.handleRespawnOnRoomDispose();
  room._events.emit("dispose");
}

/** Wait for the rooms that players are opening, which may have read the content as it was. */
const settled = () => Promise.allSettled(beingMade);

/**
 * A new room of this name, which nobody can enter yet.
 * @param {Game} game
 * @param {string} name
 */
async function make(game, name) {
  const { matchMaker } = game.require("@colyseus/core");
  const { instanceIdByName: ids, createdInstances } = game.server.roomsManager;
  const current = ids[name];
  try {
    const room = createdInstances[(await matchMaker.createRoom(name, {})).roomId];
    await room.lock();
    return room;
  } catch (/** @type {any} */ error) {
    throw new Error(`The room ${name} could not be made: ${error.message}`);
  } finally {
    ids[name] = current;
  }
}

/**
 * Let players into a room that `make` made.
 * @param {Game} game
 * @param {any} room
 */
async function open(game, room) {
  game.server.roomsManager.instanceIdByName[room.roomName] = room.roomId;
  // As when its last player leaves. The first to join stops this.
  room.disposeTimeoutTimer = setTimeout(() => room.disconnect(), room.disposeTimeoutMs);
  await room.unlock();
}

/**
 * Let nobody else in, and leave its closing to the caller.
 * @param {any} room
 */
async function shut(room) {
  // Each player who leaves last would start a timer that holds the room for five minutes.
  clearTimeout(room.disposeTimeoutTimer);
  Object.defineProperty(room, "disposeTimeoutTimer", { get: () => false, set: clearTimeout });
  await room.lock();
}

/**
 * Nobody is in it, on the way in, or still being saved.
 * @param {any} room
 */
const isEmpty = (room) =>
  !room.clients.length &&
  ![...leaving.values()].includes(room) &&
  !Object.keys(room.reservedSeats ?? room._reservedSeats).length;

module.exports = { install, isEmpty, make, open, settled, shut };
