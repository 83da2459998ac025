"""The cast: NPCs who come back. A member's sheet has their key as its id, on the table or among the removed."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any

from shadowtable.engine.model.world import Character, Member, Removed, Stance, W, World
from shadowtable.engine.system.system import System
from shadowtable.errors import InputError

MAX_MEMBERS = 1000


def sheet_of(world: World, key: str) -> Any:
    """None if they have none."""
    waiting = world.removed.get(key)
    return world.characters.get(key) or (waiting and waiting.characters[0])


def member_of(world: World, key: str) -> Member:
    """With what has happened to their sheet: it may have changed sides, or been seen under their name."""
    member, sheet = world.cast[key], sheet_of(world, key)
    if not sheet:
        return member
    return replace(
        member, stance=sheet.stance, met=member.met or (not sheet.stem and sheet.name == member.name)
    )


def in_scene(world: World, scene: str) -> list[str]:
    return [key for key, each in world.cast.items() if scene in each.scenes and not each.binned]


def sheets_in(world: World, scene: str) -> tuple[Any, ...]:
    return tuple(filter(None, (sheet_of(world, key) for key in in_scene(world, scene))))


def known_to_players(world: World) -> dict[str, Member]:
    """Those who have been met, and contacts, with only what is public."""
    members = ((key, member_of(world, key)) for key, each in world.cast.items() if not each.binned)
    return {
        key: Member(each.name, each.line, each.portrait, met=each.met, contact_of=each.contact_of)
        for key, each in members
        if each.met or each.contact_of
    }


def met(world: World) -> list[str]:
    """Their names."""
    return [each.name for each in known_to_players(world).values() if each.met]


def contacts(ruleset: System[Any, Any], world: World) -> dict[str, Member]:
    """Those on the party's sheets. Each is stored in the cast once the GM changes something of them."""
    party = sorted((each for each in world.characters.values() if each.playable), key=lambda each: each.arrived)
    return {
        sha256(f"{who.id} {name}".encode()).hexdigest()[:12]: Member(
            name, stance=Stance.ALLY, contact_of=who.id
        )
        for who in party
        for name in ruleset.cast.contacts(world, who)
    }


def with_members(world: W, members: Mapping[str, Member]) -> W:
    cast = {**world.cast, **members}
    if len(cast) > MAX_MEMBERS:
        raise InputError(f"A cast has at most {MAX_MEMBERS:,} members. Delete some and empty the bin.")
    return replace(world, cast=cast)


def with_sheet(world: W, key: str, npc: Character) -> W:
    """It waits off the table."""
    member = world.cast[key]
    sheet = replace(
        npc,
        id=key,
        npc=True,
        name=member.name,
        stem=member.name,
        stance=member.stance,
        portrait=member.portrait,
    )
    return replace(world, removed={**world.removed, key: Removed((sheet,), world.clock, 0)})
