// Sends a room's scene data once to each player, as they join, in the form that they can read.
const { compact } = require("./compact");
const { hasScript } = require("./script");

const COMPACT = "server/rooms/data/compact";

/**
 * The filter moves what all spritesheets share into defaults, which 39.8's client never reads.
 * @param {any} filter A room's SceneDataFilter. A game's own processor is handed the same one.
 */
function keepSpritesWhole(filter) {
  const build = filter.buildFilteredData.bind(filter);
  filter.buildFilteredData = (/** @type {any} */ roomData) => {
    const filtered = build(roomData);
    if (!filtered.preloadAssets) return filtered;
    const whole = Object.keys(filtered.preloadAssets).map((key) => [key, roomData.preloadAssets[key]]);
    return { ...filtered, preloadAssets: Object.fromEntries(whole), preloadAssetsDefaults: {} };
  };
}

/**
 * A room's `state.sceneData`, hidden from Colyseus' tracking of changes. Browsers read it only as
 * they join, and hear of respawns and drops by other means, so a change need not be sent.
 */
class SceneData {
  /** @type {(() => void) | undefined} Builds the JSON again, once it is next read. */
  #rebuild;
  /** @type {string | undefined} */
  #compact;
  /** @type {string | undefined} What the state holds while it is encoded for one player. */
  #outgoing;
  /** @type {string} */
  #json;
  /** @type {import("./game").Game} */
  #game;
  /** @type {any} */
  #room;

  /**
   * @param {import("./game").Game} game
   * @param {any} room
   */
  constructor(game, room) {
    const { state } = room;
    [this.#game, this.#room, this.#json] = [game, room, state.sceneData];
    Object.defineProperty(state, "sceneData", {
      get: () => this.#outgoing ?? this.json,
      set: (json) => {
        [this.#json, this.#compact, this.#rebuild] = [json, undefined, undefined];
      },
    });
    const mapRoomData = state.mapRoomData.bind(state);
    state.mapRoomData = (/** @type {unknown} */ roomData) => {
      this.#rebuild = () => mapRoomData(roomData);
    };
  }

  /** @returns {string} */
  get json() {
    const rebuild = this.#rebuild;
    this.#rebuild = undefined;
    try {
      rebuild?.();
    } catch (error) {
      this.#game.log(`The scene data of ${this.#room.roomName} stays as it was.`, error);
    }
    return this.#json;
  }

  /** @param {boolean} canExpand Whether the player has the client script. */
  encode(canExpand) {
    const { json } = this;
    if (this.#room.sceneDataFilter.sendAll) return { text: json, encoding: "send_all" };
    if (!canExpand || !this.#game.config.getWithoutLogs(COMPACT, false)) {
      return { text: json, encoding: "filtered" };
    }
    this.#compact ??= compact(json);
    return { text: this.#compact, encoding: "compact" };
  }

  /**
   * @param {string} text
   * @param {() => void} sendState
   */
  sendAs(text, sendState) {
    this.#outgoing = text;
    // Colyseus would otherwise reuse the state that it encoded for the last player.
    this.#room._serializer.needFullEncode = true;
    try {
      sendState();
    } finally {
      this.#outgoing = undefined;
    }
  }
}

/** @param {import("./game").Game} game */
function install(game) {
  /** @type {Map<string, {bytes: number, encoding: string}>} What each room last sent. */
  const measured = new Map();
  game.facts.measured = () => Object.fromEntries(measured);

  game.on("sceneRoomOnCreate", (room) => {
    keepSpritesWhole(room.sceneDataFilter);
    room.state.mapRoomData();
    // With nobody in the room this only forgets the changes so far, which the first player would
    // otherwise get twice.
    room.broadcastPatch();
    const sceneData = new SceneData(game, room);
    const sendFullState = room.sendFullState.bind(room);
    room.sendFullState = (/** @type {object} */ client) => {
      const { text, encoding } = sceneData.encode(hasScript(client));
      sceneData.sendAs(text, () => sendFullState(client));
      measured.set(room.roomName, { bytes: Buffer.byteLength(text), encoding });
    };
  });
}

module.exports = { install };
