"""Temporary: a system that is still one `Ruleset`."""

from typing import Any

from shadowtable.engine.actions import events as e
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast, Combat, Dice, Downtime, Health, Importer
from shadowtable.engine.system.system import System


def as_system(old: Any) -> System[Any, Any]:
    listeners = [
        e.on(e.TimePassed, lambda scene, event: old.elapse(scene, event.length, event.activity)),
        e.on_any(e.NightBegan, old.new_night),
        e.on_any(e.FightEnded, old.turn_order.finish),
        e.on_character(e.Leaving, old.leaving),
        e.on_character(e.EffectSet, old.affected),
        e.Listener(e.EffectLifted, lambda scene, event: old.lifted(scene, scene.actor, event.effect)),
    ]
    chapter: Any = Chapter(
        old.actions,
        listeners,
        old.moves,
        old.sheet,
        old.board,
        lambda w, a, f, _g: old.tactic(w, a, f),
        old.next_moment,
    )
    return System(
        world=old.world,
        character=old.character,
        settings=old.settings,
        campaign_settings=old.campaign_settings,
        chapters=[chapter],
        dice=Dice(boosts=old.boosts, plain_test=old.plain_test),
        combat=Combat(
            turn_order=old.turn_order,
            round_length=old.round_length,
            against=old.against,
            ready=lambda _w, _c: True,
            ranges=lambda _w: {},
            covers=lambda _w: {},
        ),
        health=Health(
            glance=old.glance,
            is_out=old.is_out,
            damage=lambda _c: 0,
            hindrances=old.hindrances,
            mark=old.mark,
            conditions="statuses" if old.imports else "conditions",
        ),
        builder=old.builder,
        cast=Cast(
            opponent=old.opponent,
            demos=old.demos,
            ratings=old.ratings,
            importer=Importer(old.imports, old.read_character) if old.imports else None,
            packed=old.packed,
        ),
        downtime=Downtime(activities=old.activities, usual_pay=old.usual_pay),
    )
