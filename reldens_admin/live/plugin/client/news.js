// Takes in what the server says of a release: the config's changes, and the files' new versions.
const { applyChange } = require("./changes");

const NEWS = "reldens-admin.news";

/**
 * @typedef {object} News
 * @property {string} act
 * @property {import("./changes").Change[]} config
 * @property {Record<string, string>} versions
 * @property {unknown} [globalAudios]
 * @property {unknown} [classesData]
 */

/** `generation` goes up whenever something that the browser has loaded may be out of date. */
const known = { generation: 0, versions: /** @type {Record<string, string>} */ ({}) };

/**
 * @param {any} reldens
 * @param {News} news
 */
function receive(reldens, { config, versions, globalAudios, classesData }) {
  // The login is about to bring all of it.
  if (!reldens.initialGameData) return;
  known.generation += 1;
  Object.assign(known.versions, versions);
  for (const change of config) {
    // The client's own wording was overwritten at login. The old text is better than a bare key.
    if (change.path[0] === "snippets" && change.value === undefined) continue;
    applyChange(reldens.config.client, change, (branch, key, value) => {
      if (value === undefined) delete branch[key];
      else branch[key] = value;
    });
  }
  if (classesData) reldens.initialGameData.classesData = classesData;
  if (globalAudios) reldens.initialGameData.audio.globalAudios = globalAudios;
}

/** @param {any} reldens */
function install(reldens) {
  /** @param {any} room */
  const listen = (room) => {
    room.onMessage("*", (/** @type {News} */ message) => {
      if (message.act === NEWS) receive(reldens, message);
    });
  };
  reldens.events.on("reldens.beforeJoinGameRoom", listen);
  reldens.events.on("reldens.joinedRoom", listen);
  reldens.events.on("reldens.beforeInitEngineAndStartGame", (/** @type {any} */ data) => {
    Object.assign(known.versions, data.assetVersions);
  });
}

module.exports = { NEWS, install, known };
