"""The TV's regions that follow from the game alone."""

from functools import lru_cache

from shadowtable.campaign.actions.countdowns import ticking
from shadowtable.campaign.outlook import Outlook
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.state import State
from shadowtable.campaign.views import Token
from shadowtable.web.maps import parts
from shadowtable.web.rendering import Drawing
from shadowtable.web.templating import render


def of_the_game(state: State) -> Drawing:
    known = state.known_to(ONLOOKER)
    return {**_of_the_world(known), "map-parts": _map(state, known)}


def _of_the_world(known: Outlook) -> Drawing:
    if "tv" not in known.drawn:
        world = known.world
        figures = [each for each in known.roster if (each.place if world.fight else each.playable)]
        counted = ticking(world, known.ruleset.combat.round_length)
        countdowns = [each for each in counted if world.countdowns[each.key].ends > world.clock]
        known.drawn["tv"] = {
            "now": [part("now", time=world.time(), round=world.fight and world.fight.round)],
            "order": [
                part("figure", id=each.id, face=each.face, glance=each.glance, current=each.current)
                for each in sorted(figures, key=lambda each: each.glance.out)
            ],
            "countdowns": [render("regions/countdowns.html", countdowns=countdowns, gm=False)]
            if countdowns
            else [],
        }
    drawn: Drawing = known.drawn["tv"]
    return drawn


def _map(state: State, known: Outlook) -> list[str]:
    if (ground := state.outlook.ground) is None:
        return []
    places = known.places
    tokens = (
        Token(each, places[each.id], None, known.astral(each.id)) for each in known.roster if each.id in places
    )
    return [*parts.of_the_ground(ground, gm=False), *(parts.of_a_token(x, gm=False, own=False) for x in tokens)]


@lru_cache(maxsize=1024)
def part(template: str, **shown: object) -> str:
    return render(f"tv/{template}.html", **shown)
