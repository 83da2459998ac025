"""Taking out of the world and the log what a player may not know."""

from functools import lru_cache
from typing import Any

from shadowtable.campaign.cast import known_to_players
from shadowtable.campaign.log import Card, Entry
from shadowtable.engine.actions.unseen_turns import stepping_in
from shadowtable.engine.model import positions
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.glimpses import as_last_seen, left_for_dead
from shadowtable.engine.model.seats import GM, Seat
from shadowtable.engine.model.world import Character
from shadowtable.engine.system.system import System

UNSEEN = "From out of sight"
ONLOOKER = Seat("onlooker")
"""A player who is told only what everyone is."""


def known_world(ruleset: System[Any, Any], world: Any, seat: Seat) -> Any:
    """For a player, without unseen NPCs, secret effects, the GM's plans, walls, and tokens out of view."""
    return stepping_in(world, GM) if seat.gm else _public(ruleset, world)


def with_walls(known: Any, world: Any) -> Any:
    """A known world in which the rules can measure. It is for forms, and is never shown."""
    if world.map is None or known.layout:
        return known
    table = replace(known.map, open_doors=world.map.open_doors, swaths=world.map.swaths)
    return replace(known, layout=world.layout, map=table)


def as_heard(entry: Entry, seat: Seat) -> Entry:
    """Players to whom it tells nothing in private share one copy, so that it is drawn once."""
    if seat.gm:
        return entry
    return _told(entry, seat if seat.character in entry.audiences else ONLOOKER)


def _public(ruleset: System[Any, Any], world: Any) -> Any:
    world = stepping_in(world, ONLOOKER)
    seen = {
        key: _without_secrets(as_last_seen(world, each))
        for key, each in world.characters.items()
        if ONLOOKER.sees(each)
    }
    turns = {
        who.id: turn
        for who, turn in world.fighters()
        if who.id in seen and not (world.map and left_for_dead(world, who, ruleset.health.is_out))
    }
    fight = world.fight and replace(
        world.fight, turns=turns, current=world.fight.current if world.fight.current in turns else "", owed=()
    )
    shown = {key: each for key, each in world.countdowns.items() if each.shown}
    if world.map:
        places = {each.id: world.map.places[each.id] for each in positions.in_view(world, seen.values())}
        world = replace(
            world.without_the_unwatched(),
            layout=None,
            map=replace(world.map, places=places, open_doors={}, swaths=(), last_seen={}),
        )
    world = replace(world, staged=None, played=(), shelved={}, countdowns=shown, cast=known_to_players(world))
    return replace(world, characters=seen, fight=fight, encounters={}, removed={}, queue=(), asks_gm=False)


def _without_secrets(character: Character) -> Character:
    secrets = [effect.key for effect in character.effects if effect.secret]
    return character.without(*secrets) if secrets else character


@lru_cache(maxsize=4096)
def _told(entry: Entry, seat: Seat) -> Entry:
    seen = (_as_seen(card, seat) for card in entry.cards if seat.hears(card.audience))
    cards = tuple(card for card in seen if card.count is not None or card.verdict or card.remark)
    told = replace(entry, cards=cards, lines=tuple(line for line in entry.lines if seat.hears(line.audience)))
    return replace(told, title=UNSEEN, topic="", about=(), by="", veiled=False) if entry.veiled else told


def _as_seen(card: Card, seat: Seat) -> Card:
    """An NPC's dice would give its pool away, so players get only the verdict."""
    if seat.hears(card.numbers_for):
        return replace(card, numbers=tuple(number.without_secrets() for number in card.numbers))
    shown = Card(card.key, card.name, card.title, None, topic=card.topic, who=card.who)
    return replace(shown, verdict=card.verdict, remark=card.remark)
