// Reloads the rooms, their exits and their maps. Rooms that are open keep what they were made from.
const fs = require("node:fs/promises");
const path = require("node:path");

/**
 * @typedef {import("../game").Game} Game
 * @typedef {import("../undo").Undo} Undo
 */

/** The features' message handlers, which Reldens collects once and gives to every room. */
let actions = {};

/** @param {Game} game */
function install(game) {
  game.on("roomsMessageActionsGlobal", (collected) => {
    actions = collected;
  });
}

/**
 * @param {Game} game
 * @param {Undo} undo
 */
async function reload(game, undo) {
  const { server, config } = game;
  const manager = server.roomsManager;
  const scratch = Object.assign(Object.create(manager), { loadedRooms: false });
  scratch.setupConfiguration();
  const models = await scratch.loadRooms();
  for (const model of models) await server.audioManager?.loadRoomAudios(model.roomId);
  undo.assign(manager, scratch);
  for (const model of models) await define(game, model, undo);

  const { rooms } = config.client;
  if (rooms.selection) {
    undo.set(rooms.selection, "availableRooms", {
      registration: manager.registrationAvailableRooms,
      registrationGuest: manager.registrationAvailableRoomsGuest,
      login: manager.loginAvailableRooms,
      loginGuest: manager.loginAvailableRoomsGuest,
    });
  }
  const here = server.loginManager.serverSelfUrl;
  const servers = models.map((/** @type {any} */ room) => [room.roomName, room.serverUrl || here]);
  undo.set(rooms, "servers", Object.fromEntries(servers));
  undo.set(server.loginManager, "roomsPerServer", server.loginManager.mapRoomsServers());
}

/**
 * @param {Game} game
 * @param {any} model
 * @param {Undo} undo
 */
async function define({ server, config }, model, undo) {
  const { roomsManager: manager, gameServer, loginManager, featuresManager } = server;
  const { roomName: name } = model;
  const defined = manager.definedRooms[name];
  if (defined?.roomProps.roomData?.roomClassPath === model.roomClassPath) {
    return undo.set(defined.roomProps, "roomData", model);
  }
  undo.add(() => {
    if (!defined) return;
    manager.definedRooms[name] = defined;
    gameServer.define(name, defined.roomClass, defined.roomProps);
  });
  const props = { loginManager, config, featuresManager };
  await manager.defineRoomsFromModels([model], props, gameServer, actions, 0);
}

/**
 * Read the maps of these files and rooms again, and check that the rooms have what they need.
 * @param {Game} game
 * @param {string[]} files
 * @param {string[]} rooms
 * @param {Undo} undo
 */
async function reloadMaps({ server, config }, files, rooms, undo) {
  const { loadedRoomsByName, definedRooms } = server.roomsManager;
  const models = rooms
    .filter((name) => Object.hasOwn(loadedRoomsByName, name))
    .map((name) => loadedRoomsByName[name]);
  const named = files.flatMap((file) => file.match(/^maps\/([^/]+)\.json$/)?.[1] ?? []);
  for (const key of new Set([...named, ...models.map((model) => model.roomMap)])) {
    const file = path.join(server.themeManager.projectAssetsPath, "maps", `${key}.json`);
    try {
      undo.set(config.server.maps, key, JSON.parse(await fs.readFile(file, "utf8")));
    } catch (/** @type {any} */ error) {
      if (error.code !== "ENOENT") throw new Error(`maps/${key}.json: ${error.message}`);
      undo.set(config.server.maps, key, undefined);
    }
  }
  for (const { roomName, roomMap, roomClassPath } of models) {
    if (!Array.isArray(config.server.maps[roomMap]?.layers)) {
      throw new Error(`The room ${roomName} has no map at maps/${roomMap}.json.`);
    }
    if (definedRooms[roomName]?.roomProps.roomData.roomClassPath !== roomClassPath) {
      throw new Error(`The game has no room class “${roomClassPath}”, which ${roomName} needs.`);
    }
  }
}

module.exports = { install, reload, reloadMaps };
