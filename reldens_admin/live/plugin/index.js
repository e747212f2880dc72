// The Reldens Admin plugin. In the game's index.js, before createServers():
//     require('./reldens-admin').attach(appServer);
const { Game } = require("./game");

/** Each part adds its own hooks to the game. The browser's parts are listed in client/index.js. */
const PARTS = [
  require("./script"),
  require("./scene-data"),
  require("./channel"),
  require("./report"),
  require("./news"),
  require("./reload/config"),
  require("./reload/rooms"),
  require("./rooms/lifecycle"),
  require("./rooms/listeners"),
  require("./rooms/players"),
  require("./rooms/renames"),
  require("./support"),
];

/** @param {any} server Reldens' ServerManager. */
function attach(server) {
  const game = new Game(server);
  for (const part of PARTS) part.install(game);
}

module.exports = { attach };
