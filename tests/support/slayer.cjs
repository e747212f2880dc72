// Lets a test's player kill an enemy from anywhere. The death, the drops and the respawn that
// follow are Reldens' own.
module.exports = (server) =>
  server.events.on("reldens.sceneRoomOnCreate", (room) =>
    room.onMessage("slay", (client, key) => {
      const { battle } = room.objectsManager.roomObjects[key];
      battle.targetObject = room.objectsManager.roomObjects[key];
      battle.battleEnded(room.playerBySessionIdFromState(client.sessionId), room);
    }),
  );
