// Adds /probe to a test's game: what its process holds, and what it has spent.
const v8 = require("node:v8");
const vm = require("node:vm");

v8.setFlagsFromString("--expose-gc");
const collect = vm.runInNewContext("gc");

module.exports = (server) => {
  server.events.on("reldens.serverConfigReady", () => {
    server.app.get("/probe", (request, response) => {
      const { user, system } = process.cpuUsage();
      if (request.query.collect) collect();
      // An item or a skill is a class with its data.
      const setting = server.configManager.getWithoutLogs(request.query.setting ?? "", null);
      // By the last word of the event, since the rest names one player or object.
      const listeners = {};
      for (const [event, { length }] of Object.entries(server.events._events)) {
        const name = event.split(".").at(-1).replace(/\d/g, "");
        if (length) listeners[name] = (listeners[name] ?? 0) + length;
      }
      response.json({
        cpu: (user + system) / 1e6,
        heap: process.memoryUsage().heapUsed,
        timers: process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length,
        listeners,
        rooms: Object.values(server.roomsManager.createdInstances).map((room) => room.roomName),
        setting: setting?.class ? setting.data : setting,
      });
    });
  });
};
