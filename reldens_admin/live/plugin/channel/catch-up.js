// What a game that was down has missed. Its start reads every table, so only files are left.
const { Undo } = require("../undo");
const { because, releaseOf, unfinished } = require("./commands");

/**
 * @param {import("./database").Database} database
 * @param {import("../assets").Assets} assets
 */
async function catchUp(database, assets) {
  /** @type {Map<number, import("./database").Result>} */
  const results = new Map();
  const commands = await database.notLive();
  for (const command of commands) {
    try {
      if (command.verb === "publish") releaseOf(command);
      else results.set(command.id, because("skipped", "The game was not running."));
    } catch (error) {
      results.set(command.id, because("failed", error));
    }
  }

  const publishes = commands.filter((command) => !results.has(command.id));
  const releases = await unfinished(publishes, database);

  // A file that cannot be written fails the releases that name it, and no others.
  /** @type {Map<string, unknown>} */
  const faults = new Map();
  for (const file of assets.merge(releases.flatMap((release) => release.files))) {
    await Undo.onFailure((undo) => assets.write([file], database, undo)).catch((error) =>
      faults.set(file.path, error),
    );
  }
  for (const { id, files } of releases) {
    const fault = files.map((file) => faults.get(file.path)).find(Boolean);
    results.set(id, fault ? because("failed", fault) : { state: "live", detail: {} });
  }

  await database.listAssets(await assets.digests());
  for (const [id, result] of results) await database.answer(id, result);
}

module.exports = { catchUp };
