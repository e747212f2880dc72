// Reading a command, which is data from outside, and wording its result.
const { checkPath } = require("../assets");
const { RELOADS } = require("../reload");
const { PROTOCOL } = require("./database");

/**
 * @typedef {import("./database").Command} Command
 * @typedef {import("./database").Result} Result
 * @typedef {object} Release
 * @property {number} id Its command's.
 * @property {import("../assets").FileChange[]} files
 * @property {string[]} reload
 * @property {string[]} settings
 * @property {string[]} rooms
 * @property {boolean} allRooms
 * @property {boolean} now
 */

const DIGEST = /^[0-9a-f]{64}$/;
const LONGEST_REASON = 2000;

/** @param {Command} command */
function argumentsOf(command) {
  if (Number(command.protocol) !== PROTOCOL) {
    const older = command.protocol > PROTOCOL ? "plugin" : "panel";
    throw new Error(
      `The panel speaks protocol ${command.protocol}, and the plugin ${PROTOCOL}. Update the ${older}.`,
    );
  }
  try {
    return { ...JSON.parse(command.arguments) };
  } catch {
    throw new Error("The command's arguments are not JSON.");
  }
}

/**
 * @param {Command} command
 * @returns {Release}
 */
function releaseOf(command) {
  const given = argumentsOf(command);
  const [files, reload, settings, rooms] = ["files", "reload", "settings", "rooms"].map((key) => {
    if (!Array.isArray(given[key] ?? [])) throw new Error(`The command's “${key}” is not a list.`);
    return given[key] ?? [];
  });
  for (const file of files) {
    checkPath(file?.path);
    if (![file.before, file.after].every((hash) => hash === null || DIGEST.test(hash))) {
      throw new Error(`The hashes of ${file.path} are not SHA-256.`);
    }
  }
  for (const name of reload) {
    if (!RELOADS.has(name)) throw new Error(`The plugin cannot reload “${name}”. Update it.`);
  }
  return {
    id: command.id,
    files,
    reload,
    settings: settings.map(String),
    rooms: rooms.map(String),
    allRooms: given.all_rooms === true,
    now: given.when === "now",
  };
}

/**
 * The releases of these commands, without the files that a later release has written since.
 * @param {Command[]} commands Oldest first. Those that cannot be read are left out.
 * @param {import("./database").Database} database
 */
async function unfinished(commands, database) {
  /** @param {Command} command */
  const readable = (command) => {
    try {
      return [releaseOf(command)];
    } catch {
      return [];
    }
  };
  const releases = commands.flatMap(readable);
  if (!releases.length) return [];
  const applied = (await database.appliedSince(releases[0].id)).flatMap(readable);
  const lastWrite = new Map(
    applied.flatMap(({ id, files }) => files.map(({ path }) => [path, id])),
  );
  return releases.map((release) => ({
    ...release,
    files: release.files.filter(({ path }) => (lastWrite.get(path) ?? 0) < release.id),
  }));
}

/**
 * @param {string} state
 * @param {unknown} cause An error, or a sentence.
 * @returns {Result}
 */
function because(state, cause) {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return { state, detail: { reason: reason.slice(0, LONGEST_REASON) } };
}

module.exports = { argumentsOf, because, releaseOf, unfinished };
