from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from reldens_admin.engine.combat import ARITHMETIC
from reldens_admin.engine.combat.roster import kills_to_next_level
from reldens_admin.engine.content.classes import PlayerClass
from reldens_admin.engine.content.enemies import Enemy
from reldens_admin.engine.stat_paths import CURRENT
from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.workbench.balance.card import CARDS
from reldens_admin.workbench.balance.figures import Blow, amount, loot_text
from reldens_admin.workbench.balance.heat_map import MEASURES, HeatMap
from reldens_admin.workbench.balance.picks import Picks
from reldens_admin.workspace.loader import load_game
from reldens_admin.workspace.models import Table

_VIEW = "workspace.view_workspace"


def _context(picks: Picks) -> dict[str, Any]:
    worn = urlencode([("wear", item.id) for item in picks.worn])
    return {
        "picks": picks,
        "arithmetic": ARITHMETIC,
        "version": picks.roster.game.version,
        "fight_url": f"{reverse('balance:fight')}?{worn}{'&' * bool(worn)}",
    }


@page(_VIEW)
def heat_map(request: HttpRequest) -> HttpResponse:
    context = _context(picks := Picks(game_for(request), request.GET))
    found = HeatMap(picks, context["fight_url"])
    return render_page(
        request, "balance/map.html", "Balance", map=found, measures=MEASURES, **context
    )


@page(_VIEW)
def fight(request: HttpRequest) -> HttpResponse:
    """One class at one level against one enemy, skill by skill."""
    picks = Picks(game_for(request), request.GET)
    roster, foe = picks.roster, picks.foe
    players = [player for each in picks.classes[:1] for player in roster.players(each, picks.worn)]
    if not (players and foe):
        return render_page(request, "balance/fight.html", "A fight", **_context(picks))
    player = next((each for each in players if each.level == picks.number("level")), players[0])
    paths = (path for path in {**player.stats, **foe.stats} if path.startswith(f"{CURRENT}/"))
    return render_page(
        request,
        "balance/fight.html",
        f"{player.player_class} at level {player.level:,} against {foe.enemy}",
        player=player,
        foe=foe,
        levels=[(each.level, each.level) for each in players],
        sides=[
            (player.player_class, list(map(Blow, roster.strikes(player, foe)))),
            (foe.enemy, list(map(Blow, roster.strikes(foe, player)))),
        ],
        stats=[
            (path.partition("/")[2], [_stat(side.stats.get(path)) for side in (player, foe)])
            for path in paths
        ],
        loot=loot_text(foe.loot),
        kills=kills_to_next_level(player, foe),
        **_context(picks),
    )


def _stat(value: float | None) -> str:
    return "none" if value is None else amount(value)


@page(_VIEW)
def card(request: HttpRequest) -> HttpResponse:
    """The card beside a stored row's form, or its fights alone. An enemy's needs an enemy."""
    picks, table = Picks(game_for(request), request.GET), request.GET.get("table", Enemy.table)
    if table not in CARDS:
        raise Http404
    found = CARDS[table](picks, pk) if (pk := picks.number("id")) is not None else None
    if found is None and table == Enemy.table:
        return HttpResponse()
    offers = {"picks_enemy": table != Enemy.table, "picks_class": table != PlayerClass.table}
    template = "balance/fights.html" if "fights" in request.GET else "balance/card.html"
    return render(request, template, _context(picks) | offers | {"card": found})


def preview(request: HttpRequest, row: Table) -> HttpResponse:
    """The fights as a form's dry run leaves the game. The choices come in the address."""
    picks = Picks(load_game(), request.GET)
    is_shown = row.table in CARDS and request.user.has_perm(_VIEW)
    found = CARDS[row.table](picks, row.pk) if is_shown else None
    return render(request, "balance/fights.html", _context(picks) | {"card": found})
