SEE = "players.view_player"
ACT = "players.act_on_players"
#: No role has these two. An administrator gives them to a person.
SEE_EMAIL = "players.view_email"
SEE_PRIVATE_CHAT = "players.view_private_chat"
