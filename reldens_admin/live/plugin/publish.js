// The verb `publish`: applies a release to the running game, whole or not at all.
const { because, releaseOf, unfinished } = require("./channel/commands");
const news = require("./news");
const { RELOADS } = require("./reload");
const { ROOM_LISTS, needingRestart } = require("./reload/config");
const { reloadMaps } = require("./reload/rooms");
const { Remaker } = require("./rooms/remake");
const { Undo } = require("./undo");

/**
 * @typedef {import("./channel/commands").Release} Release
 * @typedef {import("./channel/database").Command} Command
 * @typedef {import("./channel/database").Result} Result
 */

class Publisher {
  /**
   * @param {import("./game").Game} game
   * @param {import("./channel/database").Database} database
   * @param {import("./assets").Assets} assets
   * @param {Map<number, Result>} results Where it leaves them to be sent, by command.
   */
  constructor(game, database, assets, results) {
    this.game = game;
    this.database = database;
    this.assets = assets;
    this.results = results;
    this.remaker = new Remaker(game);
    /**
     * The commands that wait for rooms, and the result that each has after that.
     * @type {Map<number, {rooms: any[], reported?: number, final: Result}>}
     */
    this.unsettled = new Map();
  }

  /** @param {Command} command */
  async publish(command) {
    const started = performance.now();
    const release = releaseOf(command);
    // The rows of a failed release are in the database, so the one that mends it must finish it.
    const failed = await unfinished(await this.database.failedPublishes(), this.database);
    let releases = [...failed, release];
    const rooms = await this.apply(releases).catch((error) => {
      if (!failed.length) throw error;
      // What is still broken must not hold up the rest. The files are as the failed one found them.
      const paths = new Set(release.files.map((file) => file.path));
      const earlier = failed.flatMap(({ files }) => files.filter((file) => paths.has(file.path)));
      releases = [{ ...release, files: [...earlier, ...release.files] }];
      return this.apply(releases);
    });
    if (releases.some(({ files }) => files.length)) {
      const listed = this.assets.digests().then((digests) => this.database.listAssets(digests));
      await listed.catch((error) => this.game.log("The assets could not be listed.", error));
    }
    for (const { id, settings } of releases) {
      const stale = needingRestart(this.game, settings);
      const final = stale.length
        ? because("restart", `The game reads ${stale.join(", ")} only when it starts.`)
        : { state: "live", detail: { ms: Math.round(performance.now() - started) } };
      this.unsettled.set(id, { rooms, final });
    }
    await this.tend();
  }

  /**
   * @param {Release[]} releases Oldest first.
   * @returns {Promise<any[]>} The open rooms that they outdate.
   */
  async apply(releases) {
    const { game, remaker } = this;
    const files = this.assets.merge(releases.flatMap((release) => release.files));
    const reload = releases.flatMap((release) => release.reload);
    if (releases.some(({ settings }) => settings.some((path) => ROOM_LISTS.test(path)))) {
      reload.push("rooms");
    }
    const rooms = releases.flatMap((release) => release.rooms);
    const allRooms = releases.some((release) => release.allRooms);
    const before = news.clientConfig(game);

    const { outdated, successors } = await Undo.onFailure(async (undo) => {
      await this.assets.write(files, this.database, undo);
      for (const [name, step] of RELOADS) {
        if (!reload.includes(name)) continue;
        await step(game, undo).catch((error) => {
          throw new Error(`The game could not load its ${name}: ${error.message}`);
        });
      }
      const paths = files.map((file) => file.path);
      await reloadMaps(game, paths, rooms, undo);
      const outdated = await remaker.outdated({ rooms, allRooms });
      const successors = await remaker.prepare(outdated, undo);
      if (reload.includes("config")) this.filterAgain(undo);
      await news.tell(game, before, files, reload);
      return { outdated, successors };
    });
    await remaker.replace(outdated, successors, releases[releases.length - 1].now);
    return outdated;
  }

  /**
   * A room's filter reads `sendAll` once.
   * @param {Undo} undo
   */
  filterAgain(undo) {
    for (const room of this.game.scenes) {
      const kept = { ...room.sceneDataFilter };
      undo.add(() => {
        Object.assign(room.sceneDataFilter, kept);
        room.state.mapRoomData();
      });
      room.sceneDataFilter.initialize({ config: this.game.config });
      room.state.mapRoomData();
    }
  }

  /** Look after the outdated rooms, and give each command the result that it has by now. */
  async tend() {
    await this.remaker.tend();
    for (const [id, command] of this.unsettled) {
      command.rooms = command.rooms.filter((room) => this.remaker.waiting.has(room));
      if (command.rooms.length === command.reported) continue;
      command.reported = command.rooms.length;
      const rooms = command.rooms.map((room) => room.roomName);
      // A restart settles the rooms too, so it is what the maker needs to hear.
      const waits = rooms.length && command.final.state === "live";
      this.results.set(id, waits ? { state: "waiting", detail: { rooms } } : command.final);
      if (!waits) this.unsettled.delete(id);
    }
  }
}

module.exports = { Publisher };
