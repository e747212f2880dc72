// Serves the files of client/ as one script, and knows which players have loaded it.
const fs = require("node:fs");
const path = require("node:path");

const ADDRESS = "/reldens-admin.js";
// Modules run in order, so this one runs after the theme's has made `window.reldens`.
const TAG = `<script type="module" src="${ADDRESS}"></script>`;
// A page on another host can load a module only with the second of these.
const HEADERS = { "Cache-Control": "no-cache", "Access-Control-Allow-Origin": "*" };
const FOLDER = path.join(__dirname, "client");

/** @type {WeakSet<object>} */
const scripted = new WeakSet();

/** The client's files are CommonJS, so the server can share them. They require only "./name". */
function bundle() {
  const modules = fs
    .readdirSync(FOLDER)
    .filter((name) => name.endsWith(".js"))
    .map((name) => {
      const source = fs.readFileSync(path.join(FOLDER, name), "utf8");
      return `"./${path.basename(name, ".js")}": (module, require) => {\n${source}},`;
    });
  return `const sources = {\n${modules.join("\n")}\n};
const loaded = {};
function require(name) {
  if (!loaded[name]) sources[name]((loaded[name] = { exports: {} }), require);
  return loaded[name].exports;
}
if (window.reldens) require("./index")(window.reldens);
`;
}

/** @param {import("./game").Game} game */
function install(game) {
  let seen = false;
  game.facts.client_script = () => seen;

  // This is after the installer has made the final app, and before Reldens adds its routes.
  game.on("serverConfigReady", () => {
    const script = bundle();
    game.server.app.get(ADDRESS, (/** @type {any} */ _request, /** @type {any} */ response) =>
      response.type("js").set(HEADERS).send(script),
    );
  });

  const { HomepageLoader } = game.require("./lib/game/server/homepage-loader");
  const { loadContents } = HomepageLoader;
  HomepageLoader.loadContents = async (/** @type {unknown[]} */ ...values) => {
    const page = await loadContents.apply(HomepageLoader, values);
    return page && !page.includes(ADDRESS) ? page + TAG : page;
  };

  /** @type {(client: object, options: any) => void} */
  const note = (client, options) => {
    if (!options.reldensAdmin) return;
    scripted.add(client);
    seen = true;
  };
  game.on("onJoinRoomGame", note);
  game.on("joinRoomStart", (_room, client, options) => note(client, options));
}

/** @param {object} client A Colyseus client that has joined a room. */
const hasScript = (client) => scripted.has(client);

module.exports = { install, hasScript };
