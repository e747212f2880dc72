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

  /** @param {unknown[]} values */
  log(...values) {
    console.error("Reldens Admin:", ...values);
  }
}

module.exports = { Game };
