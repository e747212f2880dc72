const { createRequire } = require("node:module");
const path = require("node:path");

/** The running Reldens, as the plugin's parts see it. Reldens' own objects have no types. */
class Game {
  /** @param {any} server Reldens' ServerManager. */
  constructor(server) {
    this.server = server;
    /** Loads a module as Reldens itself would: "./lib/…", or a package that it depends on. */
    this.require = createRequire(path.join(server.themeManager.reldensModulePath, "server.js"));
    /**
     * What the parts add to the report, by name.
     * @type {Record<string, () => unknown>}
     */
    this.facts = {};
    /**
     * The verbs that are of use only at once. One that does nothing here returns the reason.
     * @type {Record<string, (order: any) => unknown>}
     */
    this.verbs = {};
  }

  get config() {
    return this.server.configManager;
  }

  /**
   * Listen to one of Reldens' events. A fault in the listener is logged, and never stops the game.
   * @param {string} event Its name, without "reldens.".
   * @param {(...values: any[]) => unknown} listener
   */
  on(event, listener) {
    this.server.events.on(`reldens.${event}`, async (/** @type {any[]} */ ...values) => {
      try {
        await listener(...values);
      } catch (error) {
        this.log(`The hook on ${event} failed.`, error);
      }
    });
  }

  /** @param {() => unknown} listener Runs once the features have loaded their content too. */
  whenReady(listener) {
    // They do that on serverReady, so this listener has to be added after theirs.
    this.on("serverBeforeListen", () => this.on("serverReady", listener));
  }

  /**
   * Put a function around one of Reldens' methods.
   * @param {any} owner
   * @param {string} name
   * @param {(self: any, original: (...values: any[]) => any, ...values: any[]) => unknown} around
   */
  wrap(owner, name, around) {
    const original = owner[name];
    owner[name] = function (/** @type {unknown[]} */ ...values) {
      return around(this, original.bind(this), ...values);
    };
  }

  /**
   * @param {string} code
   * @returns {any} The feature's plugin, if it is switched on.
   */
  feature(code) {
    return this.server.featuresManager.featuresList[code]?.package;
  }

  /** @returns {any[]} Every Colyseus room of this process, with the lobby and the chat. */
  get instances() {
    return Object.values(this.server.roomsManager?.createdInstances ?? {});
  }

  /** The open rooms that have a map. */
  get scenes() {
    return this.instances.filter((room) => room.roomData && room.state?.players);
  }

  /** @param {unknown[]} values */
  log(...values) {
    console.error("Reldens Admin:", ...values);
  }
}

module.exports = { Game };
