// What the game tells the panel of itself.

const MOST_LISTED = 500;

/**
 * The keys of the classes in a tree, by the dotted path of their branch.
 * @param {Record<string, any>} tree
 * @param {string[]} path
 * @returns {[string, string[]][]}
 */
function classesIn(tree, path = []) {
  const keys = Object.keys(tree);
  const classes = keys.filter((key) => typeof tree[key] === "function");
  const below = keys
    .filter((key) => tree[key]?.constructor === Object)
    .flatMap((key) => classesIn(tree[key], [...path, key]));
  return path.length ? [[path.join("."), classes], ...below] : below;
}

/** @param {import("./game").Game} game */
function install(game) {
  const custom = () => game.config.configList.server.customClasses;
  // Someone between two rooms is in both for a moment, and counts once.
  const online = () => {
    const players = game.scenes.flatMap((room) => [...room.state.players.values()]);
    return [...new Map(players.map((player) => [player.player_id, player])).values()];
  };
  Object.assign(game.facts, {
    reldens: () => game.require("./package.json").version,
    rooms: () => {
      const counts = new Map(game.scenes.map((room) => [room.roomName, 0]));
      for (const { state } of online()) counts.set(state.scene, (counts.get(state.scene) ?? 0) + 1);
      return [...counts].map(([name, players]) => ({ name, players }));
    },
    online_count: () => online().length,
    online: () =>
      online()
        .slice(0, MOST_LISTED)
        .map(({ player_id, playerName, state }) => ({
          player_id: Number(player_id),
          name: playerName,
          room: state.scene,
        })),
    classes: () => Object.fromEntries(classesIn(custom())),
    scene_data_processor: () => Boolean(custom().sceneDataProcessor),
  });
}

module.exports = { install };
