"""The hidden NPCs whom a player's area spell catches. Without a map, the GM is asked in secret."""

from shadowtable.engine.actions import area_forms, stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.rulesets.sr2.core.dice import LOWEST_TARGET
from shadowtable.rulesets.sr2.magic import sustaining, targeting, workings
from shadowtable.rulesets.sr2.magic.tables import Spell
from shadowtable.rulesets.sr2.magic.targeting import Rolled
from shadowtable.rulesets.sr2.magic.workings import Working
from shadowtable.rulesets.sr2.state import Character, Scene

action = Actions()


def _lurking(scene: Scene, spell: Spell) -> list[Character]:
    return [each for each in scene.others() if each.hidden and targeting.can_affect(scene.actor, spell, each)]


def follow(scene: Scene, working: Working, rolled: Rolled, harder: int, area: Area | None) -> None:
    """`harder` is all of its target number that no target sets."""
    near = area_forms.strays(scene, area, targeting.exposed(scene.world, scene.actor, working.spell))
    if (rolled.successes or rolled.faces) and near is not None:
        scene.schedule(
            "stray-spell",
            scene.actor,
            0,
            spell=working.spell.key,
            choice=working.choice,
            burden=sustaining.key_of(scene),
            figures=" ".join(map(str, (working.force, harder, rolled.successes, rolled.floor, *rolled.faces))),
            **near,
        )


@action("stray-spell", "Area spell", by=By.QUEUE, topic="sorcery")
def stray_spell(scene: Scene) -> None:
    world, caster, sent = scene.world, scene.actor, scene.ask.fixed
    pick, burden = caster.build.has("spells", sent("spell")), sent("burden")
    if pick is None:
        return
    spell: Spell = world.settings.row(pick)
    force, harder, successes, floor, *faces = map(int, sent("figures").split())
    working = Working(spell, force, sent("choice"), burden=burden)
    if spell.sustained and not caster.effect(burden):
        return
    scene.declare(f"{caster.name}'s {spell.name} fills the area", audience=GM_ONLY)
    caught = stage.caught_unseen(scene, f"{caster.name}'s {spell.name}", _lurking(scene, spell))
    numbers = {}
    for each in caught:
        theirs = working.target(world, each, secret=False)[spell.against == "gm" :]
        numbers[each.id] = max(LOWEST_TARGET, harder + sum(part.amount for part in theirs))
    workings.land(scene, working, caught, Rolled(successes, floor, tuple(faces)).against(scene, numbers))
    if not scene.current(caster).effect(burden):  # It was dropped while the GM made up their mind.
        for each in caught:
            tied = scene.current(each).effects
            scene.lift(each, *(one.key for one in tied if one.details.get(sustaining.CASTING) == burden))
