// The only files that the plugin writes: assets, in the theme and in dist.
const { createHash, randomUUID } = require("node:crypto");
const { existsSync } = require("node:fs");
const fs = require("node:fs/promises");
const path = require("node:path");

const FOLDERS = ["maps", "custom", "audio"];
const SUFFIX = /\.(json|tsx|tsj|png|jpe?g|gif|webp|mp3|ogg|wav|m4a|aac|opus|flac|webm)$/i;
const PART = /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u;
const LONGEST_PATH = 500;

/**
 * @typedef {{path: string, before: string | null, after: string | null}} FileChange
 * @typedef {{path: string, after: string | null, known: (string | null)[]}} FileWrite
 */

/** @param {unknown} name */
function isAsset(name) {
  if (typeof name !== "string" || name.length > LONGEST_PATH) return false;
  const parts = name.split("/");
  return FOLDERS.includes(parts[0]) && parts.every((part) => PART.test(part)) && SUFFIX.test(name);
}

/** @param {unknown} name */
function checkPath(name) {
  if (!isAsset(name)) throw new Error(`“${name}” is not an asset in ${FOLDERS.join(", ")}.`);
}

/** @param {Buffer | null} content */
const digestOf = (content) => content && createHash("sha256").update(content).digest("hex");

/** @param {NodeJS.ErrnoException} error */
function nullIfMissing(error) {
  if (error.code !== "ENOENT") throw error;
  return null;
}

/**
 * Where an asset is under this folder, provided that no link leads out of it.
 * @param {string} root
 * @param {string} name
 */
async function locate(root, name) {
  const file = path.join(root, name);
  let nearest = file;
  while (!existsSync(nearest)) nearest = path.dirname(nearest);
  const [inside, real] = await Promise.all([fs.realpath(root), fs.realpath(nearest)]);
  if (!(real + path.sep).startsWith(inside + path.sep)) {
    throw new Error(`${name} is behind a link that leads out of the assets.`);
  }
  return file;
}

/**
 * A reader sees the old file or the new one, and never a part.
 * @param {string} file
 * @param {Buffer | null} content Null deletes it.
 */
async function put(file, content) {
  if (!content) return fs.rm(file, { force: true });
  const draft = path.join(path.dirname(file), `.${randomUUID()}`);
  await fs.mkdir(path.dirname(file), { recursive: true });
  try {
    await fs.writeFile(draft, content, { flag: "wx" });
    await fs.rename(draft, file);
  } finally {
    await fs.rm(draft, { force: true });
  }
}

class Assets {
  /** @param {{projectAssetsPath: string, assetsDistPath: string}} paths */
  constructor(paths) {
    this.theme = paths.projectAssetsPath;
    this.dist = paths.assetsDistPath;
    /** @type {Map<string, {stamp: string, digest: string}>} */
    this.hashed = new Map();
  }

  /**
   * The last version of each path, with every version that may be there now.
   * @param {FileChange[]} changes Oldest first.
   */
  merge(changes) {
    /** @type {Map<string, FileWrite>} */
    const files = new Map();
    for (const { path: name, before, after } of changes) {
      const known = [...(files.get(name)?.known ?? []), before, after];
      files.set(name, { path: name, after, known });
    }
    return [...files.values()];
  }

  /**
   * Every path and hash is checked before the first file is written.
   * @param {FileWrite[]} files
   * @param {{content: (digest: string) => Promise<Buffer>}} source
   * @param {import("./undo").Undo} undo
   */
  async write(files, source, undo) {
    // Reldens builds dist only if it is missing, so it must not be begun here.
    const roots = existsSync(this.dist) ? [this.theme, this.dist] : [this.theme];
    const writes = [];
    for (const { path: name, after, known } of files) {
      checkPath(name);
      /** @type {Buffer | null} */
      let content = null;
      for (const root of roots) {
        const file = await locate(root, name);
        const old = await fs.readFile(file).catch(nullIfMissing);
        const found = digestOf(old);
        if (found === after) {
          content = old;
          continue;
        }
        if (root === this.theme && found && !known.includes(found)) {
          throw new Error(`Someone else has changed ${name} in the game. Pull, and publish again.`);
        }
        if (after) content ??= await source.content(after);
        if (digestOf(content) !== after) throw new Error(`${name} did not arrive whole.`);
        writes.push({ file, old, content });
      }
    }
    for (const { file, old, content } of writes) {
      await put(file, content);
      undo.add(() => put(file, old));
    }
  }

  /** The SHA-256 of each of the theme's assets, by its path. */
  async digests() {
    const hashed = new Map();
    const folders = [...FOLDERS];
    for (const folder of folders) {
      const listing = fs.readdir(path.join(this.theme, folder), { withFileTypes: true });
      for (const entry of (await listing.catch(nullIfMissing)) ?? []) {
        const name = `${folder}/${entry.name}`;
        if (entry.isDirectory()) folders.push(name);
        else if (entry.isFile() && isAsset(name)) hashed.set(name, await this.hash(name));
      }
    }
    this.hashed = hashed;
    return new Map([...this.hashed].map(([name, { digest }]) => [name, digest]));
  }

  /** @param {string} name */
  async hash(name) {
    const file = path.join(this.theme, name);
    const { ino, size, ctimeMs } = await fs.stat(file);
    const stamp = `${ino} ${size} ${ctimeMs}`;
    const known = this.hashed.get(name);
    return known?.stamp === stamp ? known : { stamp, digest: digestOf(await fs.readFile(file)) };
  }
}

module.exports = { Assets, checkPath };
