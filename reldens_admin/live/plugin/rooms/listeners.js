// Reldens' events keep a little of every visit to a room, which would add up with each release.

/** @param {import("../game").Game} game */
function install(game) {
  const { events } = game.server;

  // Of two listeners that an owner has on one event, it removes only the first.
  game.wrap(events, "offByMasterKey", (_events, removeAll, owner) => {
    for (const [key, entry] of Object.entries(events.eventsByRemoveKeys[owner] ?? {})) {
      if (entry.eventName) events.offWithKey(key, owner);
    }
    return removeAll(owner);
  });

  // An aggressive enemy would watch every room made after its own, and so keep each in memory.
  const { RoomScene } = game.require("./lib/rooms/server/scene");
  game.wrap(RoomScene.prototype, "onCreate", async (room, create, options) => {
    await create(options);
    for (const { uid } of Object.values(room.objectsManager.roomObjects || {})) {
      for (const [key, entry] of Object.entries(events.eventsByRemoveKeys[uid] ?? {})) {
        if (entry.eventName === "reldens.sceneRoomOnCreate") events.offWithKey(key, uid);
      }
    }
  });

  // These have an entry for each event of each player and object that there has ever been.
  game.on("onRoomDispose", () => {
    events._validationCache?.clear();
    events._listenersCache = {};
  });
}

module.exports = { install };
