// Reldens listens on every address, and has no setting for that. A test's game must stay local.
const { Server } = require("node:net");

const { listen } = Server.prototype;
Server.prototype.listen = function (port, ...rest) {
  return listen.call(this, port, "127.0.0.1", rest.find((argument) => typeof argument === "function"));
};
