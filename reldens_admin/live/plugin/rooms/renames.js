// A room that is still open has exits to the names that it was made with.

/** @param {import("../game").Game} game */
function install(game) {
  /** @type {Map<string, number>} */
  const ids = new Map();
  game.on("sceneRoomOnCreate", (room) => {
    const { loadedRoomsByName } = game.server.roomsManager;
    const { NEXT_SCENE } = game.require("./lib/rooms/constants").RoomsConst;
    const exits = room.roomData.changePoints.map((/** @type {any} */ exit) => exit[NEXT_SCENE]);
    for (const name of [room.roomName, ...exits]) ids.set(name, loadedRoomsByName[name]?.roomId);
  });

  /**
   * @param {string} name
   * @returns {string | undefined} Nothing for a room that has been deleted.
   */
  const today = (name) => {
    const { loadedRoomsByName, loadedRoomsById } = game.server.roomsManager;
    const id = ids.get(name);
    return loadedRoomsByName[name] || !id ? name : loadedRoomsById[id]?.roomName;
  };

  const { prototype } = game.require("./lib/rooms/server/scene").RoomScene;
  game.wrap(prototype, "validateRoom", (_room, validate, name, isGuest, isExit) => {
    const current = today(name);
    // An exit to a deleted room leads nowhere, and the player walks on.
    return isExit && !current ? false : validate(current ?? name, isGuest, isExit);
  });
  game.wrap(prototype, "nextSceneInitialPosition", (_room, leave, client, exit, body) =>
    leave(client, { ...exit, next: today(exit.next) ?? exit.next }, body),
  );
  game.wrap(prototype, "fetchNewPosition", (_room, find, next, previous) =>
    find(next, today(previous) ?? previous),
  );
}

module.exports = { install };
