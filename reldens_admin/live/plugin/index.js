// The Reldens Admin plugin. In the game's index.js, before createServers():
//     require('./reldens-admin')(appServer);
const { Game } = require("./game");

/** Each part adds its own hooks to the game. The browser's parts are listed in client/index.js. */
const PARTS = [require("./script"), require("./scene-data")];

/** @param {any} server Reldens' ServerManager. */
module.exports = (server) => {
  const game = new Game(server);
  for (const part of PARTS) part.install(game);
  return game;
};
