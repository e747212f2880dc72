// Adds /fate to a test's game: things that happen to a player, done by the engine's own methods.
module.exports = (server) => {
  const online = (id) =>
    Object.values(server.roomsManager.createdInstances)
      .map((room) => ({ room, player: room.playerByPlayerIdFromState?.(id) }))
      .find(({ player }) => player);
  const account = async (id) => {
    const { user_id } = await server.dataServer.getEntity("players").loadById(id);
    return server.dataServer.getEntity("users").loadById(user_id);
  };
  const recover = async (id, whileSending) => {
    const user = await account(id);
    let mails = 0;
    server.loginManager.mailer = {
      isEnabled: () => true,
      sendEmail: async () => {
        await whileSending(user);
        return ++mails;
      },
    };
    await server.loginManager.processUserRequest({ forgot: true, email: user.email });
    return { mails };
  };
  const events = {
    async hit(id, amount) {
      const { room, player } = online(id);
      player.stats.hp -= amount;
      if (!player.stats.hp) room.deactivatePlayer(player, room.applyStateOnZeroAffectedProperty);
      await player.persistData();
    },
    coins: async (id, amount) => void (await online(id).player.inventory.manager.increaseItemQty("coins", amount)),
    experience: (id, amount) => online(id).player.skillsServer.classPath.addExperience(amount),
    look(id) {
      const { player } = online(id);
      return { role: player.roleId, skills: Object.keys(player.skillsServer.classPath.currentSkills).sort() };
    },
    async admin(id) {
      const { email } = await account(id);
      return Boolean(await server.serverAdmin.authenticationCallback(email, "only-for-this-test", 99));
    },
    recover: (id) => recover(id, () => {}),
    recoverDuringBan: (id) =>
      recover(id, (user) => server.dataServer.getEntity("users").updateById(user.id, { status: "0" })),
  };
  server.events.on("reldens.serverConfigReady", () => {
    server.app.get("/fate/:event/:id/:amount", async ({ params }, response) => {
      response.json((await events[params.event](params.id, Number(params.amount))) ?? null);
    });
  });
};
