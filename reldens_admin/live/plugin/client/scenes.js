// Draws a room as it is now. The stock client keeps whatever it loaded on its first visit.
const { forgetAnimation } = require("./files");
const { known } = require("./news");

/**
 * The server's room and the generation that each scene was last drawn from, by name.
 * @type {Map<string, {roomId: string, generation: number}>}
 */
const drawn = new Map();

/** @param {any} reldens */
const skillsLoader = (reldens) => reldens.features.featuresList.actions?.preloaderHandler;

/**
 * Run a room's preloader again, on its new data.
 * @param {any} reldens
 * @param {any} roomEvents
 * @param {any} preloader
 */
async function loadAgain(reldens, { roomData, objectsUi }, preloader) {
  // The preloader's own loader would start the scene a second time when it finished.
  const load = new preloader.load.constructor(reldens.gameEngine.uiScene);
  const standIn = Object.assign(Object.create(preloader), {
    load,
    preloadMapKey: roomData.roomMap,
    preloadImages: roomData.sceneImages,
    preloadAssets: roomData.preloadAssets,
  });
  standIn.preloadMapJson();
  standIn.preloadMapImages();
  standIn.preloadValidAssets();
  standIn.preloadPlayerDefaultSprite();
  skillsLoader(reldens)?.loadContents(standIn);
  const dialogs = Object.values(objectsUi);
  for (const dialog of dialogs) dialog.preloadUiElement(standIn);
  await new Promise((resolve) => load.once("complete", resolve).start());
  load.shutdown();

  skillsLoader(reldens)?.createAnimations(preloader);
  preloader.createPlayerAnimations(reldens.playerData.avatarKey);
  for (const dialog of dialogs) dialog.createUiElement(reldens.gameEngine.uiScene);
}

/** @param {any} reldens */
function install(reldens) {
  let outdated = false;

  reldens.events.on("reldens.startEngineScene", (/** @type {any} */ roomEvents) => {
    const { roomName, room, roomData } = roomEvents;
    const before = drawn.get(roomName);
    if (before && before.roomId !== room.roomId) known.generation += 1;
    outdated = (before?.generation ?? 0) !== known.generation;
    drawn.set(roomName, { roomId: room.roomId, generation: known.generation });
    if (!outdated) return;
    for (const { key, animations } of Object.values(roomData.objectsAnimationsData ?? {})) {
      for (const name of [key, ...Object.keys(animations ?? {})]) forgetAnimation(reldens, name);
    }
  });

  // Only the very first room loads the sprites of classes and skills.
  reldens.events.on("reldens.beforePreload", (/** @type {any} */ preloader) => {
    if (outdated && !preloader.uiScene) skillsLoader(reldens)?.loadContents(preloader);
  });

  reldens.events.on(
    "reldens.createdPreloaderRecurring",
    async (/** @type {any} */ roomEvents, /** @type {any} */ preloader) => {
      if (outdated) await loadAgain(reldens, roomEvents, preloader);
    },
  );

  reldens.events.on("reldens.beforeSceneDynamicCreate", (/** @type {any} */ scene) => {
    if (!outdated) return;
    const { roomData } = reldens.activeRoomEvents;
    scene.setPropertiesFromConfig();
    Object.assign(scene, {
      params: roomData,
      // Leaving a scene empties this, even when it is the one being entered.
      objectsAnimationsData: roomData.objectsAnimationsData,
      generatedTilesets: [],
      tilesetAnimations: [],
      layers: {},
      interpolatePlayersPosition: {},
      interpolateObjectsPositions: {},
    });
  });
}

module.exports = { install };
