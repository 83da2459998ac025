"""Whom a spell is cast at, and one roll counted against each of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from shadowtable.dice.roll import Faces
from shadowtable.engine.actions import area_forms, map_forms
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.targeting import ask_helped, likeliest_first, once_more, spared
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import Odds, known_odds
from shadowtable.geometry.shapes import Sightline
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import hulls
from shadowtable.rulesets.sr2.combat import pools as attack_pools
from shadowtable.rulesets.sr2.combat import rules as combat
from shadowtable.rulesets.sr2.core import boosts, crew, planes, rolling
from shadowtable.rulesets.sr2.core.pools import KARMA_DICE, Pool
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.magic import defence, mending, rules, talent
from shadowtable.rulesets.sr2.magic.rules import Reaching, Shown, Spread
from shadowtable.rulesets.sr2.magic.tables import Does, Range, Spell
from shadowtable.rulesets.sr2.magic.workings import HALF_IMPACT, Working
from shadowtable.rulesets.sr2.state import Character, Scene, World

OBJECT = "object"
OBJECTS = {"3": "Natural: 3", "5": "Low-tech: 5", "8": "High-tech: 8", "10": "Highly processed: 10"}
USUAL = Part("A guess at their number", 4)


def can_affect(caster: Character, spell: Spell, target: Character) -> bool:
    """Only a mana spell crosses astral space, and only a physical one that wounds touches a vehicle."""
    if target.build.vehicle:
        return spell.harms and not (spell.mana or spell.stun or target.dead or planes.is_astral(caster))
    if spell.on_things:
        return False
    in_the_flesh = target.tangible and not planes.is_astral(caster)
    return planes.has_aura(target) and planes.meet(caster, target) and (spell.mana or in_the_flesh)


def ask_targets(scene: Scene, spell: Spell) -> list[Character]:
    """Nobody, if it is cast at a thing or a place."""
    ask, caster = scene.ask, scene.actor
    if (spell.on_things and not spell.harms) or spell.range is Range.SELF:
        return [] if spell.on_things else [caster]

    def rank(each: Character) -> tuple[bool, ...]:
        return (
            not caster.stands_with(each),
            spell.mends and bool(mending.obstacle(scene.world, spell, each)),
            each is not caster,
        )

    near = [each for each in scene.everyone() if can_affect(caster, spell, each)]
    near = likeliest_first(scene, near) if spell.hostile else sorted(near, key=rank)
    if spell.spreads:
        foes = [each for each in near if caster.opposes(each) and not (each.hidden or stats.is_out(each))]
        usual = foes[:1] if spell.hostile else [caster]
        return ask.characters("caught", "Who is in the area", near, usual, required=False)
    if not spell.hostile:
        return [ask_helped(scene, "Target", near)]
    turn = scene.world.turn(caster)
    last = turn.last.get("target") if turn else None
    options = ask.names(near) | ({OBJECT: "An object"} if spell.harms and not spell.mana else {})
    chosen = ask.victim("target", "Target", options, spared(scene), once_more(scene, last))
    return [] if chosen == OBJECT else [scene.character(chosen)]


def exposed(world: World, caster: Character, spell: Spell) -> list[Character]:
    return [each for each in world.characters.values() if can_affect(caster, spell, each)]


def ask_area(scene: Scene, spell: Spell, force: int) -> tuple[Area, Sightline, int] | None:
    """On a map, with the metres by which its radius is changed. An astral caster is not held by a map."""
    world, caster = scene.world, scene.actor
    if not (world.map and spell.spreads) or spell.range is Range.SELF or planes.is_astral(caster):
        return None
    near = exposed(world, caster, spell)
    likely = sorted(
        near,
        key=lambda each: (
            caster.opposes(each) != spell.hostile,
            stats.is_out(each),
            not world.fighting(each),
            positions.screened(world, caster, each),
        ),
    )
    if not (aimed := area_forms.ask_aim(scene, caster, likely, harms=spell.hostile)):
        return None
    widened = ask_widened(scene, force)
    return (
        area_forms.ask_spread(scene, aimed[0], talent.rating(world, caster) + widened, near),
        aimed[1],
        widened,
    )


def ask_widened(scene: Scene, force: int) -> int:
    widths = range(-min(force // 2, talent.rating(scene.world, scene.actor) - 1), force + 1)
    return scene.ask.scale("widened", "Radius changed by, in metres", widths, signs=True)


def in_area(scene: Scene, spell: Spell, area: Area) -> list[Character]:
    return [who for who, _line in area_forms.caught(scene, area, exposed(scene.world, scene.actor, spell))]


def line_to(scene: Scene, spell: Spell, targets: Sequence[Character]) -> Sightline | None:
    """To the one target of a spell that is cast by sight. A touch must be within reach."""
    caster = scene.actor
    if len(targets) != 1 or targets[0].id == caster.id or planes.is_astral(caster):
        return None
    if spell.range is Range.TOUCH:
        map_forms.check_reach(scene, caster, targets[0])
        return None
    return map_forms.sighted(scene, caster, targets[0])


def ask_number(scene: Scene, spell: Spell, targets: Sequence[Character]) -> Part | None:
    """The target number, where no character sets it."""
    if spell.against == "gm":
        return Part("Set by the GM", scene.ask.number("target_number", "The GM's target number", 2, 30, 4))
    if targets:
        return None
    if spell.against == OBJECT or (spell.does is Does.WOUND and not spell.mana):
        return Part("The object", int(scene.ask.one("object", "The object is", OBJECTS, "5")))
    return Part(spell.name, spell.target)


def at(world: World, pool: Pool, working: Working, target: Character) -> Pool:
    """`pool` has everything but what the target sets."""
    parts = working.target(world, target, secret=target.npc and not pool.who.npc)
    return pool._replace(target=(*parts[working.spell.against == "gm" :], *pool.target))


def show(scene: Scene, pool: Pool, working: Working, targets: Sequence[Character]) -> None:
    if not targets:
        rolling.show(scene, pool)
        return
    _show_against(scene, pool, working, targets[0])
    if scene.ask.area or len(targets) > 1:
        scene.ask.name_the_target(targets[0])


def _show_against(scene: Scene, pool: Pool, working: Working, target: Character) -> None:
    world, spell = scene.world, working.spell
    aimed = at(world, pool, working, target)
    if not scene.seat.reads(target) and any(part.secret for part in aimed.target):

        def guess() -> Forecast:
            usual = pool._replace(target=(USUAL, *pool.target))
            return replace(rolling.forecast(usual), summary=f"{usual.summary} if theirs is {USUAL.amount}")

        scene.ask.forecast(guess, about=[pool.who])
        return

    def odds() -> Odds[combat.Hit]:
        theirs = stats.of(world, target)
        if spell.does is Does.BLAST and target.build.vehicle:
            hull, control = crew.hull(world, target), hulls.spare_control(world, target)
            felt = hull.feels(working.code, working.code)
            return known_odds(world.settings, combat.at_a_vehicle, aimed.dice, felt, hull, control)
        if spell.does is Does.BLAST:
            victim, dodge = injury.victim(theirs, HALF_IMPACT), injury.defence_pool(world, target)
            return known_odds(world.settings, combat.shot, aimed.dice, working.code, victim, dodge)
        resistance = defence.at_most(world, pool.who, spell, working.force, target)
        return known_odds(
            world.settings, rules.combat_spell, aimed.dice, resistance, working.code, theirs.values["body"]
        )

    if spell.harms:
        attack_pools.show_attack(scene, aimed, target, working.code, odds)
    else:
        rolling.show(scene, aimed)


class Rolled(NamedTuple):
    """One roll, as far as it is known: real dice may have been given as a count alone."""

    successes: int
    floor: int  # The target number that they reached.
    faces: Faces = ()
    fumbled: bool = False

    def against(self, scene: Scene, numbers: Mapping[str, int]) -> dict[str, int]:
        """Its successes at each of these target numbers."""
        harder = Roller(scene.actor, "Those successes, against a harder target", topic="sorcery")
        play, counts, (left, floor) = scene.play(scene.world.settings, higher=harder), {}, self[:2]
        for number in sorted(set(numbers.values())):
            if self.faces:
                left = sum(face >= number for face in self.faces)
            elif number > floor:
                left, floor = play.roll("higher", Reaching(left, number, floor=floor)).successes, number
            counts[number] = left
        return {key: counts[number] for key, number in numbers.items()}


def roll(
    scene: Scene, pool: Pool, working: Working, targets: Sequence[Character]
) -> tuple[dict[str, int], Rolled]:
    """With the successes against each, or under "" against a thing."""
    aimed = {each.id: at(scene.world, pool, working, each) for each in targets} or {"": pool}
    numbers = {key: each.dice.target for key, each in aimed.items()}
    easiest = aimed[min(numbers, key=numbers.__getitem__)]
    dice = easiest.dice
    spread = Spread(dice.dice, dice.target, ones=dice.ones, spared=dice.spared, spoils=dice.spoils)
    result = scene.play(pool.settings, casting=lambda _: easiest.roller()).roll("casting", spread)
    if result.fumble and boosts.averts_fumble(scene, pool.who, pool.taken(KARMA_DICE)):
        return dict.fromkeys(aimed, 0), Rolled(0, dice.target)
    spoiled = result.fumble and not result.successes
    faces = result.faces if isinstance(result, Shown) and not spoiled else ()
    rolled = Rolled(result.successes, dice.target, faces, result.fumble)
    return rolled.against(scene, numbers), rolled
