"""The commonest moves of a simulated fight, without their forms. See `engine.ruleset.Shortcut`."""

from operator import attrgetter

from shadowtable.engine.frozen import remembered
from shadowtable.engine.world import Values
from shadowtable.rulesets.sr6 import arms, attacks, blows, costs, pools, spells, stats, statuses
from shadowtable.rulesets.sr6.attacks import Volley
from shadowtable.rulesets.sr6.blows import Blow
from shadowtable.rulesets.sr6.pools import Pool
from shadowtable.rulesets.sr6.rows import Range, Weapon
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import SIGHT


def attack(scene: Scene, sent: Values) -> bool:
    world, actor = scene.world, scene.actor
    turn, target = world.turn(actor), world.characters[sent["target"]]
    weapon = next(each for each in arms.in_hand(world, actor) if each.key == sent["weapon"])
    assert turn is not None
    usual = turn.last.get("range") if turn.last.get("weapon") == weapon.key else None
    chosen = sent.get("range") or usual or arms.usual_range(weapon)
    if turn.aim or chosen not in weapon.ranges or not _is_plain(world, actor, sent):
        return False
    others = [world.characters[key] for key in sent.get("also", target.id).split(",") if key != target.id]
    targets = [blows.covered(world, target, sent.get("cover", "")), *sorted(others, key=attrgetter("arrived"))]
    volley = Volley([actor], weapon, band := Range(chosen), world.rules.modes[sent["mode"]], targets)
    pool = _pool(world, actor, weapon, band)
    rating = arms.attack_rating(world, actor, weapon, band) + volley.mode.attack_rating
    if pool.fails or (rating < 0 and volley.sprayed) or (volley.melee and world.rules.no_cover_in_melee):
        return False

    harm = arms.harm(weapon, volley.mode.damage)
    strikes = [
        Blow(
            pool,
            max(0, rating),
            _defense(world, each, band, "intuition", *pools.fears(each, actor)),
            stats.defense_rating(world, each).value,
            harm,
            volley.melee,
        )
        for each in targets
    ]
    costs.spend(scene, actor, 1, bool(actor.effect("cover")))
    attacks.use(volley)(scene)
    max(strikes, key=attrgetter("defense_rating")).edge_award(scene)
    attacks.let_fly(scene, volley, strikes)
    return True


def cast(scene: Scene, sent: Values) -> bool:
    world, caster = scene.world, scene.actor
    spell = next(each for each in spells.known(world, caster) if each.key == sent["spell"])
    band = Range(sent.get("range", Range.NEAR))
    pool = spells.casting_pool(world, caster, SIGHT, band.circumstance)
    if pool.fails or not _is_plain(world, caster, sent):
        return False
    target = blows.covered(world, world.characters[sent["target"]], sent.get("cover", ""))
    defense = _defense(world, target, band, "willpower", *pools.fears(target, caster))
    rating, against = spells.attack_rating(world, caster), stats.defense_rating(world, target).value
    blow = Blow(pool, rating, defense, against, spells.harm(world, caster, spell))
    costs.spend(scene, caster, 1, bool(caster.effect("cover")))
    blow.edge_award(scene)
    spells.unleash(scene, spell, blow, spells.drain_pool(world, caster))
    return True


@remembered
def _pool(world: World, actor: Character, weapon: Weapon, band: Range) -> Pool:
    return arms.pool(world, actor, weapon, band, [SIGHT])


@remembered
def _defense(world: World, target: Character, band: Range, second: str, *fears: str) -> Pool:
    return pools.defense(world, target, band, fears, second)


def _is_plain(world: World, actor: Character, sent: Values) -> bool:
    known = sent.get("cover", "0") in blows.COVER and sent.get("range", "near") in blows.RANGES
    return known and not statuses.of_kind(actor.effects, "disabled", "frightened")


SHORTCUTS = {"attack": attack, "cast": cast}
