"""Resisting spells, and spell defence."""

from collections import Counter
from collections.abc import Iterator, Sequence

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model import positions
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import listed
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import hulls
from shadowtable.rulesets.sr2.core import crew, planes, pools, reserves
from shadowtable.rulesets.sr2.core.dice import Exploding, against
from shadowtable.rulesets.sr2.magic import rules, talent
from shadowtable.rulesets.sr2.magic.tables import Spell
from shadowtable.rulesets.sr2.magic.talent import MAGIC, MAGIC_POOL, SPELL_DEFENCE
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

action = Actions(Faculty.MAGIC)


def has_pool(world: World, who: Character) -> bool:
    return talent.is_magician(world, who) and talent.magic_pool(stats.of(world, who)) > 0


@action("spell-defence", "Spell defence", group=MAGIC, offered=has_pool, topic="spell-defence")
def spell_defence(scene: Scene) -> None:
    ask, actor, whole = scene.ask, scene.actor, talent.magic_pool(stats.of(scene.world, scene.actor))
    dice = ask.scale(
        "aside", "Magic Pool dice set aside", range(whole + 1), actor.talent.guard_dice or whole // 2
    )
    living = [each for each in scene.others() if planes.has_aura(each)]
    usual = [each for each in living if each.id in actor.talent.guarded]
    friends = usual or [each for each in living if each.stands_with(actor)]
    guarded = ask.characters("guarded", "For whom, in sight", living, friends, required=False) if dice else []
    ask.note("It takes no action, and stands until it is changed. These dice cannot go into a casting.")
    scene.declare(f"{actor.name}'s spell defence", audience=numbers_audience(actor))
    scene.edit(actor).talent = replace(
        actor.talent, guarded=tuple(each.id for each in guarded), guard_dice=dice
    )
    if dice:
        names = listed(each.name for each in (actor, *guarded))
        scene.say(f"{dice} set aside for {names}.", actor, *guarded, verdict="On guard", tone=Tone.EFFECT)
    else:
        scene.say("No dice are set aside.", verdict="Guard dropped")


def attribute(world: World, spell: Spell, who: Character) -> Explained:
    if who.build.vehicle:
        return hulls.bulk(crew.hull(world, who))
    name = spell.against if spell.against in ATTRIBUTES else "willpower" if spell.mana else "body"
    own = stats.of(world, who)
    return own.explained[name].plus("At least 1", own.values[name] - own.explained[name].value)


def _helpers(world: World, caster: Character, target: Character) -> Iterator[tuple[Character, str, int]]:
    """Each with the pool that they give from, and its dice."""
    if own := talent.pool_left(world, target):
        yield target, MAGIC_POOL, own
    for who in world.characters.values():
        if (
            target.id in who.talent.guarded
            and who.id != caster.id
            and not positions.screened(world, who, target)
            and (dice := talent.defence_left(world, who))
        ):
            yield who, SPELL_DEFENCE, dice


def at_most(world: World, caster: Character, spell: Spell, force: int, target: Character) -> Exploding:
    """Their resistance, if every die that can be given is."""
    given = sum(dice for _who, _pool, dice in _helpers(world, caster, target))
    return against(attribute(world, spell, target).value + given, force)


def ward(scene: Scene, spell: Spell, targets: Sequence[Character]) -> dict[str, int]:
    """The pool dice for each. They are asked for one after another, as each answer leaves fewer."""
    world, spent, given = scene.world, Counter[str](), Counter[str]()
    for target in targets:
        for who, pool, dice in _helpers(world, scene.actor, target):
            if who is not target and target.hidden and not who.npc:
                continue
            purpose = f"resist {spell.name}" if who is target else f"help {target.name} resist {spell.name}"
            dice = reserves.offer(scene, who, pool, purpose, dice - spent[who.id])
            spent[who.id] += dice
            given[target.id] += dice
    return given


def margin(scene: Scene, spell: Spell, force: int, target: Character, successes: int, given: int) -> int | None:
    dice = attribute(scene.world, spell, target).plus(SPELL_DEFENCE, given)
    at = Explained("Target number", (Part("Force", force),))
    play = scene.play(
        scene.world.settings,
        resistance=lambda _: pools.roller(target, f"Resisting {spell.name}", dice, at, "spell-defence"),
    )
    return rules.margin(play, successes, against(dice.value, force))
