// Replaces the open rooms that a release has outdated, at once or when their players have left.
const { hasScript } = require("../script");
const lifecycle = require("./lifecycle");
const players = require("./players");

class Remaker {
  /** @param {import("../game").Game} game */
  constructor(game) {
    this.game = game;
    /**
     * The outdated rooms that players still use, and whether they may be moved.
     * @type {Map<any, boolean>}
     */
    this.waiting = new Map();
    /**
     * The rooms that have been replaced, until their last player has gone.
     * @type {Set<any>}
     */
    this.retiring = new Set();
  }

  /**
   * What the game now has for an open room, under any name. Nothing, if it has been deleted.
   * @param {any} room
   */
  modelOf(room) {
    const { loadedRoomsById, loadedRoomsByName } = this.game.server.roomsManager;
    return loadedRoomsById[room.roomData.roomId] ?? loadedRoomsByName[room.roomName];
  }

  /**
   * The open rooms that are named, or have been renamed or deleted.
   * @param {{rooms: string[], allRooms: boolean}} release
   */
  async outdated({ rooms, allRooms }) {
    await lifecycle.settled();
    return this.game.scenes.filter((room) => {
      const renamed = this.modelOf(room)?.roomName !== room.roomName;
      return !this.retiring.has(room) && (allRooms || renamed || rooms.includes(room.roomName));
    });
  }

  /**
   * Make each room's successor, so that a fault shows before any player is moved.
   * @param {any[]} rooms
   * @param {import("../undo").Undo} undo
   */
  async prepare(rooms, undo) {
    const successors = new Map();
    for (const room of rooms) {
      const model = this.modelOf(room);
      const { baseUrl } = this.game.config.server;
      if (!model || (model.serverUrl && model.serverUrl !== baseUrl)) continue;
      const successor = await lifecycle.make(this.game, model.roomName);
      undo.add(() => successor.disconnect());
      successors.set(room, successor);
    }
    return successors;
  }

  /**
   * @param {any[]} rooms
   * @param {Map<any, any>} successors
   * @param {boolean} now
   */
  async replace(rooms, successors, now) {
    for (const room of rooms) {
      const successor = successors.get(room);
      this.waiting.set(room, now || Boolean(this.waiting.get(room)));
      if (successor && !lifecycle.isEmpty(room) && this.canSwap(room)) {
        await lifecycle.open(this.game, successor);
        await this.retire(room);
      } else {
        await successor?.disconnect();
      }
    }
  }

  /**
   * The stock client loses every object in a swap. Nor is a room split between those with the
   * script and those without, who would no longer see each other.
   * @param {any} room
   */
  canSwap(room) {
    const model = this.modelOf(room);
    const canFollow = (/** @type {any} */ client) =>
      hasScript(client) && players.mayEnter(this.game, room, client, model.roomName);
    return this.waiting.get(room) && model && [...room.clients].every(canFollow);
  }

  /** @param {any} room */
  async retire(room) {
    this.waiting.delete(room);
    this.retiring.add(room);
    await lifecycle.shut(room);
  }

  /** Take every step that the players' coming and going has made possible. */
  async tend() {
    this.forgetClosed();
    for (const room of this.waiting.keys()) {
      if (lifecycle.isEmpty(room) || this.canSwap(room)) await this.retire(room);
    }
    const journeys = [];
    for (const room of this.retiring) {
      const model = this.modelOf(room);
      if (lifecycle.isEmpty(room)) await room.disconnect();
      for (const client of model ? [...room.clients] : []) {
        if (!hasScript(client) || !players.canTravel(room, client)) continue;
        if (!players.mayEnter(this.game, room, client, model.roomName)) continue;
        journeys.push(players.send(this.game, room, client, model));
      }
    }
    // A player who could not be saved stays, and is sent on a later round.
    const failure = (await Promise.allSettled(journeys)).find((end) => end.status === "rejected");
    if (failure) this.game.log("A player could not be moved yet.", failure.reason);
  }

  forgetClosed() {
    const { roomsManager: manager, gameServer } = this.game.server;
    for (const rooms of [this.waiting, this.retiring]) {
      for (const room of rooms.keys()) {
        if (!manager.createdInstances[room.roomId]) rooms.delete(room);
      }
    }
    // Colyseus needs a room's definition until the last of its name has closed.
    for (const [name, { roomProps }] of Object.entries(manager.definedRooms)) {
      if (!roomProps.roomData || manager.loadedRoomsByName[name]) continue;
      if (this.game.instances.some((room) => room.roomName === name)) continue;
      gameServer.removeRoomType(name);
      delete manager.definedRooms[name];
    }
  }
}

module.exports = { Remaker };
