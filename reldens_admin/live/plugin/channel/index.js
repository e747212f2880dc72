// Polls the game's database for commands, carries them out, and reports.
const { setTimeout: sleep } = require("node:timers/promises");
const { Assets } = require("../assets");
const { Publisher } = require("../publish");
const { move } = require("../rooms/players");
const { catchUp } = require("./catch-up");
const { argumentsOf, because } = require("./commands");
const { Database } = require("./database");

const POLL_MS = 200;
const HEARTBEAT_MS = 2000;
const FRESH_SECONDS = 10;

/**
 * @typedef {import("./database").Command} Command
 * @typedef {import("./database").Result} Result
 */

class Channel {
  /** @param {import("../game").Game} game */
  constructor(game) {
    this.game = game;
    this.database = new Database(game.server);
    this.assets = new Assets(game.server.themeManager);
    /**
     * Results outlast a lost connection here, so that no command is carried out twice.
     * @type {Map<number, Result>}
     */
    this.unsent = new Map();
    this.publisher = new Publisher(game, this.database, this.assets, this.unsent);
    /** @type {Map<string, (command: Command) => Promise<void>>} */
    this.verbs = new Map([
      ["publish", (command) => this.publisher.publish(command)],
    ]);
    game.verbs.move = async (order) => ((await move(game, order)) ? undefined : "That character is not online here.");
    for (const verb of Object.keys(game.verbs)) this.verbs.set(verb, (command) => this.doAtOnce(command));
    game.facts.verbs = () => [...this.verbs.keys()];
  }

  async start() {
    await this.database.start();
    await this.beat();
    await catchUp(this.database, this.assets);
  }

  beat() {
    const facts = Object.entries(this.game.facts).map(([name, fact]) => [name, fact()]);
    return this.database.beat(JSON.stringify(Object.fromEntries(facts)));
  }

  async poll() {
    await this.publisher.tend();
    await this.send();
    for (const command of await this.database.unanswered()) {
      try {
        const verb = this.verbs.get(command.verb);
        if (!verb) throw new Error(`The plugin has no verb “${command.verb}”. Update it.`);
        await verb(command);
      } catch (error) {
        // If the database is what failed, this throws too, and the command is tried again.
        await this.database.answer(command.id, because("failed", error));
        this.game.log(`Command ${command.id} failed.`, error);
      }
      await this.send();
    }
  }

  async send() {
    for (const [id, result] of this.unsent) {
      await this.database.answer(id, result);
      this.unsent.delete(id);
    }
  }

  /** @param {Command} command */
  async doAtOnce(command) {
    const given = argumentsOf(command);
    let result = because("skipped", "It came too late.");
    if (command.age <= FRESH_SECONDS) {
      const reason = await this.game.verbs[command.verb](given);
      result = reason ? because("skipped", reason) : { state: "live", detail: {} };
    }
    this.unsent.set(command.id, result);
  }

  /**
   * Run a job for as long as the game runs, never twice at once. A spell of faults is logged once.
   * @param {number} pause
   * @param {() => Promise<void>} job
   */
  async repeat(pause, job) {
    for (let failing = false; ; await sleep(pause, null, { ref: false })) {
      try {
        await job();
        failing = false;
      } catch (error) {
        if (!failing) this.game.log("The channel is down, and will be tried again.", error);
        failing = true;
      }
    }
  }
}

/** @param {import("../game").Game} game */
function install(game) {
  /** @type {Channel} */
  let channel;
  game.on("beforeLoadConfigurations", async () => {
    // A game may load its config again, which is no new start.
    if (channel) return;
    channel = new Channel(game);
    try {
      await channel.start();
    } finally {
      channel.repeat(HEARTBEAT_MS, () => channel.beat());
    }
  });
  game.whenReady(() => void channel.repeat(POLL_MS, () => channel.poll()));
}

module.exports = { install };
