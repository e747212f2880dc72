// The channel's tables in the game's database, as docs/protocol.md describes them.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { version } = require("../package.json");

const PROTOCOL = 1;
const ROWS_AT_ONCE = 200;

/**
 * @typedef {object} Command
 * @property {number} id
 * @property {number} protocol
 * @property {string} verb
 * @property {string} arguments
 * @property {number} age In seconds.
 * @property {string | null} state Of this process's result.
 *
 * @typedef {{state: string, detail: Record<string, unknown>}} Result
 */

/**
 * Reldens' drivers take no parameters. In hex, text stays text in every one of them.
 * @param {string} value
 */
const text = (value) => `_utf8mb4 X'${Buffer.from(value).toString("hex")}'`;

class Database {
  /** @param {any} server Reldens' ServerManager, once it has connected. */
  constructor(server) {
    this.driver = server.dataServer;
    this.process = text(`${os.hostname()}:${server.configServer.port}`);
    this.startedAt = "";
    this.lastReport = "";
  }

  /**
   * @param {string} sql
   * @returns {Promise<any[]>}
   */
  async query(sql) {
    return (await this.driver.rawQuery(sql)) || [];
  }

  async start() {
    const [now] = await this.query("SELECT CAST(UTC_TIMESTAMP(3) AS CHAR) AS time");
    this.startedAt = now.time;
    const found = await this.query("SHOW TABLES LIKE 'reldens_admin_%'");
    const tables = found.flatMap((row) => Object.values(row));
    const schema = fs.readFileSync(path.join(__dirname, "../schema.sql"), "utf8");
    for (const statement of schema.split(";")) {
      const table = statement.match(/`(\w+)`/)?.[1];
      // Even IF NOT EXISTS needs the right to create, which the game's account may have lost.
      if (table && !tables.includes(table)) await this.query(statement);
    }
  }

  /** @param {string} report */
  async beat(report) {
    const changed = report !== this.lastReport;
    await this.query(`
      INSERT INTO reldens_admin_processes (name, protocol, plugin, started_at, seen_at, report)
      VALUES (${this.process}, ${PROTOCOL}, ${text(version)}, ${text(this.startedAt)},
        UTC_TIMESTAMP(3), ${text(changed ? report : "{}")})
      ON DUPLICATE KEY UPDATE protocol = VALUES(protocol), plugin = VALUES(plugin),
        started_at = VALUES(started_at), seen_at = VALUES(seen_at)
        ${changed ? ", report = VALUES(report)" : ""}`);
    this.lastReport = report;
  }

  /**
   * @param {string} condition On this process's result `r` of the command `c`.
   * @returns {Promise<Command[]>}
   */
  async commands(condition) {
    const rows = await this.query(`
      SELECT c.id, c.protocol, c.verb, c.arguments, r.state,
        TIMESTAMPDIFF(SECOND, c.created_at, UTC_TIMESTAMP(3)) AS age
      FROM reldens_admin_commands c
      LEFT JOIN reldens_admin_results r ON r.command_id = c.id AND r.process = ${this.process}
      WHERE ${condition} ORDER BY c.id`);
    return rows.map((row) => ({ ...row, id: Number(row.id), age: Number(row.age) }));
  }

  unanswered() {
    return this.commands("r.state IS NULL");
  }

  notLive() {
    return this.commands("r.state IS NULL OR (c.verb = 'publish' AND r.state <> 'live')");
  }

  /** @param {number} id */
  appliedSince(id) {
    return this.commands(`c.id > ${id} AND c.verb = 'publish' AND r.state <> 'failed'`);
  }

  failedPublishes() {
    return this.commands("c.verb = 'publish' AND r.state = 'failed'");
  }

  /**
   * @param {number} id
   * @param {Result} result
   */
  async answer(id, { state, detail }) {
    await this.query(`
      REPLACE INTO reldens_admin_results (command_id, process, state, detail)
      VALUES (${id}, ${this.process}, ${text(state)}, ${text(JSON.stringify(detail))})`);
  }

  /** @param {string} digest */
  async content(digest) {
    const rows = await this.query(
      `SELECT data FROM reldens_admin_chunks WHERE digest = ${text(digest)} ORDER BY position`,
    );
    return Buffer.concat(rows.map((row) => Buffer.from(row.data, "base64")));
  }

  /** @param {Map<string, string>} digests Of every asset, by its path. */
  async listAssets(digests) {
    const mine = `FROM reldens_admin_assets WHERE process = ${this.process}`;
    const rows = await this.query(`SELECT path, digest ${mine}`);
    const listed = new Map(rows.map((row) => [row.path, row.digest]));
    const gone = [...listed.keys()].filter((name) => !digests.has(name)).map(text);
    const changed = [...digests]
      .filter(([name, digest]) => listed.get(name) !== digest)
      .map(([name, digest]) => `(${this.process}, ${text(name)}, ${text(digest)})`);
    while (gone.length) {
      await this.query(`DELETE ${mine} AND path IN (${gone.splice(0, ROWS_AT_ONCE)})`);
    }
    while (changed.length) {
      await this.query(`REPLACE INTO reldens_admin_assets (process, path, digest)
        VALUES ${changed.splice(0, ROWS_AT_ONCE)}`);
    }
  }
}

module.exports = { Database, PROTOCOL };
