"""Effects that the GM sets and lifts by hand."""

from dataclasses import replace

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.effect_forms import ask_own_effect, check_room
from shadowtable.engine.actions.events import EffectLifted, EffectSet
from shadowtable.engine.model.clock import DAY, HOUR, MINUTE, time_left
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, numbers_audience
from shadowtable.engine.system.system import TableScene

action = Actions()


@action("add-effect", "Add an effect", by=By.GM, group="Sheet")
def add_effect(scene: TableScene) -> None:
    ask, actor, round_length = scene.ask, scene.actor, scene.ruleset.combat.round_length
    conditions = scene.ruleset.conditions(scene.world)
    options = {"": "One of my own"} | {key: row.name for key, row in conditions.items()}
    if condition := conditions.get(ask.one("condition", "Effect", options)):
        effect = condition.effect(ask.number("level", "Level", 1, 99, 1) if condition.has_levels else 1)
        ask.note(condition.about)
    else:
        effect = ask_own_effect(scene)
    lasts = ask.number("lasts", "Lasts (0 is until lifted)", 0, 1000)
    units = {"rounds": round_length, "minutes": MINUTE, "hours": HOUR, "days": DAY}
    length = lasts * units[ask.one("unit", "Counted in", {unit: unit.capitalize() for unit in units})]
    secret = ask.switch("secret", "Secret from the players")
    title = f"{actor.name}: {effect.name}{f', for {time_left(length, round_length)}' if length else ''}"
    check_room(actor)
    scene.declare(title, audience=GM_ONLY if secret else EVERYONE if condition else numbers_audience(actor))
    scene.affect(actor, replace(effect, ends=scene.now.clock + length if length else None, secret=secret))
    scene.tell(EffectSet(actor.id))


@action("lift-effect", "Lift an effect", by=By.GM, offered=lambda world, actor: actor.effects)
def lift_effect(scene: TableScene) -> None:
    actor = scene.actor
    effect = actor.effect(scene.ask.one("effect", "Effect", {each.key: each.name for each in actor.effects}))
    scene.ask.note(effect.about)
    scene.declare(
        f"{actor.name}: {effect.name} is lifted", audience=GM_ONLY if effect.secret else numbers_audience(actor)
    )
    scene.lift(actor, effect.key)
    scene.tell(EffectLifted(actor.id, effect))
