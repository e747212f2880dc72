// Guests with no browser, who follow the game from room to room as its client does.
// Usage: node bots.cjs URL ROOM COUNT, in the game's folder. Each line in gets one line of JSON out.
const { createRequire } = require("node:module");
const readline = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");

const load = createRequire(`${process.cwd()}/`);
// Colyseus renamed its client between Reldens 39.8 and 39.9.
const { Client } = load("colyseus.js" in load("reldens/package.json").dependencies ? "colyseus.js" : "@colyseus/sdk");
const [url, firstRoom, count] = process.argv.slice(2);

class Bot {
  client = new Client(url);
  user = { reldensAdmin: true, isGuest: true };
  joins = 0;
  ready = false;

  async logIn(name) {
    const lobby = await this.join("room_game", { isNewUser: true, username: `guest-${name}` });
    const heard = (act) => new Promise((resolve) => lobby.onMessage("*", (m) => m.act === act && resolve(m)));
    const { userName, guestPassword } = await heard("s");
    const formData = { "new-player-name": name, selectedScene: firstRoom, class_path_select: 1 };
    lobby.send("*", { act: "cp", formData });
    const { player } = await heard("cps");
    Object.assign(this.user, { username: userName, password: guestPassword, selectedPlayer: player.id });
    this.id = player.id;
  }

  async join(name, options) {
    for (;;) {
      try {
        return await this.client.joinOrCreate(name, { ...this.user, ...options });
      } catch (error) {
        if (!/await/i.test(error.message)) throw error;
        await sleep(100);
      }
    }
  }

  async enter(name) {
    this.ready = false;
    const room = await this.join(name);
    this.room?.leave();
    Object.assign(this, { room, joins: this.joins + 1, items: [] });
    room.onMessage("*", (message) => {
      if (message.act === "r") this.enter(message.player.state.scene);
      if (message.act === "rinvSi") this.items = Object.values(message.items).map((i) => [i.key, i.qty]);
      if (message.act === "rinvSg") for (const act of ["ps", "cj"]) room.send("*", { act });
      if (message.act === "ps") Object.assign(this, { stats: message.stats, ready: room === this.room });
    });
    room.onLeave(() => {
      if (room === this.room) this.ready = false;
    });
  }

  async walk(dir, ms) {
    this.room.send("*", { dir });
    await sleep(ms);
    this.room.send("*", { act: "stop" });
  }

  toJSON() {
    const { id, ready, joins, stats, items, room } = this;
    const state = room?.state.players?.get(room.sessionId)?.state;
    const place = state ? [room.name, state.x, state.y] : null;
    return { id, ready: ready && Boolean(state), joins, instance: room?.roomId, place, stats, items };
  }
}

async function main() {
  const bots = Array.from({ length: count }, () => new Bot());
  for (const [n, bot] of bots.entries()) await bot.logIn(`${firstRoom.split("-").at(-1)}${n}`);
  const orders = {
    look: () => {},
    enter: () => Promise.all(bots.map((bot) => bot.enter(firstRoom))),
    walk: () => Promise.all(bots.map((bot) => bot.walk("down", 200))),
  };
  for await (const order of readline.createInterface({ input: process.stdin })) {
    await orders[order]();
    console.log(JSON.stringify(bots));
  }
}

main();
