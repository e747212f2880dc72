// The plugin's side in the browser. Each part is given Reldens' GameManager, and adds its hooks.

/** @type {{install: (reldens: any) => void}[]} */
const PARTS = [require("./expand"), require("./news"), require("./files"), require("./scenes"), require("./dismissal")];

/** @param {any} reldens */
module.exports = (reldens) => {
  // The client sends its user data to every room that it joins.
  reldens.events.on("reldens.beforeJoinGame", () => {
    reldens.userData.reldensAdmin = true;
  });
  for (const part of PARTS) part.install(reldens);
};
