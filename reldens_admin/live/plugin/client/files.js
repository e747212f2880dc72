// Phaser never loads a key twice, and browsers keep assets for a day. This lets a changed file in.
const { known } = require("./news");

/**
 * What each key was loaded from, and in which generation.
 * @type {Map<string, {source: string, generation: number}>}
 */
const loaded = new Map();
/**
 * Replaced textures, which the scene that is being left may still draw.
 * @type {any[]}
 */
const replaced = [];

/**
 * @param {any} reldens
 * @param {string} key
 */
function forgetAnimation(reldens, key) {
  reldens.gameEngine.anims.remove(key);
  delete reldens.createdAnimations[key];
}

/**
 * @param {any} reldens
 * @param {any} file Phaser's.
 */
function evict(reldens, { cache, key }) {
  const { textures, anims } = reldens.gameEngine;
  if (cache !== textures) return cache.remove(key);
  if (!textures.exists(key)) return;
  for (const animation of anims.anims.getArray()) {
    const uses = animation.frames.some((/** @type {any} */ frame) => frame.textureKey === key);
    if (uses) forgetAnimation(reldens, animation.key);
  }
  replaced.push(textures.get(key));
  textures.removeKey(key);
}

/**
 * @param {any} reldens
 * @param {any} file
 */
function prepare(reldens, file) {
  if (typeof file.url !== "string" || !file.cache) return;
  const version = known.versions[file.url.replace(/^\/?assets\//, "")];
  if (version) file.url += `?v=${version}`;
  const id = `${file.cache === reldens.gameEngine.textures ? "texture" : file.type} ${file.key}`;
  const source = JSON.stringify([file.url, file.config?.frameWidth, file.config?.frameHeight]);
  const before = loaded.get(id);
  // Within a generation the first file of a key wins, as it does without the plugin.
  if (before?.generation === known.generation) return;
  if (before && before.source !== source) evict(reldens, file);
  loaded.set(id, { source, generation: known.generation });
}

/** @param {any} reldens */
function install(reldens) {
  const { prototype } = /** @type {any} */ (globalThis).Phaser.Loader.LoaderPlugin;
  const { addFile } = prototype;
  prototype.addFile = function (/** @type {any} */ files) {
    for (const file of [files].flat()) prepare(reldens, file);
    return addFile.call(this, files);
  };
  reldens.events.on("reldens.createEngineSceneDone", () => {
    for (const texture of replaced.splice(0)) {
      // Its `destroy` would also take the new texture of its key off the list.
      texture.manager = { removeKey() {} };
      texture.destroy();
    }
  });
}

module.exports = { forgetAnimation, install };
