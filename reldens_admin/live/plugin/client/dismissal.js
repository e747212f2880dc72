// Says why the server is closing the connection. The stock client would say that it is down.

const DISMISSED = "reldens-admin.dismissed";

/** @param {any} reldens */
function install(reldens) {
  /** @param {any} room */
  const listen = (room) => {
    room.onMessage("*", (/** @type {{act: string, text: string}} */ message) => {
      if (message.act !== DISMISSED || reldens.forcedDisconnection) return;
      reldens.forcedDisconnection = true;
      reldens.gameDom.alertReload(message.text);
    });
  };
  reldens.events.on("reldens.beforeJoinGameRoom", listen);
  reldens.events.on("reldens.joinedRoom", listen);
}

module.exports = { DISMISSED, install };
