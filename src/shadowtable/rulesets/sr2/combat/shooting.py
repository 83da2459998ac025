"""Ranged attacks: modes of fire, recoil and modifiers."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.actions import map_forms
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.world import Values
from shadowtable.engine.rules.odds import Odds, known_odds
from shadowtable.engine.text import counted
from shadowtable.errors import IllegalError
from shadowtable.geometry.shapes import Sightline
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, costs, hulls, pools, rules
from shadowtable.rulesets.sr2.combat.ammunition import BY_HAND
from shadowtable.rulesets.sr2.combat.rules import BURST, Hit
from shadowtable.rulesets.sr2.core import asking, crew, rolling, situations
from shadowtable.rulesets.sr2.core.pools import Extras, Pool
from shadowtable.rulesets.sr2.core.situations import Band
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, Phase, Scene, World
from shadowtable.rulesets.sr2.tables import Mode, Weapon
from shadowtable.rulesets.sr2.vocabulary import TARGET

MODES = {Mode.SINGLE: "Single shot", Mode.SEMI: "Semi-auto", Mode.BURST: "Burst", Mode.FULL: "Full auto"}
MOST_ROUNDS = 10
MOST_ENGAGED = 4


class Volley(NamedTuple):
    weapon: Weapon
    mode: Mode
    rounds: int

    def recoil(self, settings: Settings, phase: Phase) -> int:
        """What has built up in this phase, these rounds included."""
        if self.mode in (Mode.SINGLE, Mode.SEMI):
            return phase.recoil + (self.weapon.key in phase.shots)
        return phase.recoil + self.rounds - (self.mode is Mode.FULL and not settings.first_round_recoils)

    def kick(self, settings: Settings, phase: Phase) -> int:
        uncompensated = max(0, self.recoil(settings, phase) - self.weapon.compensation)
        return 2 * uncompensated if self.weapon.heavy_recoil else uncompensated

    def __str__(self) -> str:
        if self.mode is Mode.FULL:
            return counted(self.rounds, "round")
        return "a burst" if self.mode is Mode.BURST else "a shot"


class Shot(NamedTuple):
    target: str
    volley: Volley
    route: Route
    range: str
    cover: str
    pool: int = 0  # Combat Pool dice.
    circumstances: Sequence[Part] = ()  # Such as the shooter's pace and the light.
    within: int = 0  # The metres inside which the target is, if that is nearer than the end of the range.
    called: bool = False
    extras: Extras = Extras()
    mount: str = ""  # The vehicle whose weapon it is, if the shooter only aims it.


def ask_shot(
    scene: Scene, target: Character, weapon: Weapon, usual: Values, mount: Character | None = None
) -> Shot:
    ask, world, actor = scene.ask, scene.world, scene.actor
    volley = _ask_volley(scene, mount or actor, weapon, usual)
    route = arms.ask_route(scene, weapon)
    dice = asking.combat_pool(scene, route, int(usual.get("pool", 0)))
    bands = situations.bands(world.settings, weapon.ranges)
    line = map_forms.sighted(scene, mount or actor, target)
    band = asking.band(scene, bands, usual.get("range"), line)
    cover = asking.cover(scene, usual.get("cover"), line, band)
    with ask.folded(asking.MORE):
        within = _ask_distance(scene, bands[band], line)
        circumstances = _ask_circumstances(scene)
        called = volley.mode is not Mode.FULL and ask.switch("called", "Called shot: one level more")
    extras = asking.extras(scene, actor, route)
    shot = Shot(target.id, volley, route, band, cover, dice, circumstances, within, called, extras)
    shot = shot._replace(mount=mount.id) if mount else shot
    pool, (code, single, armor) = _pool(world, actor, target, shot), _harm(world, actor, target, shot)

    def odds() -> Odds[Hit]:
        if target.build.vehicle:
            return hulls.odds(world, pool.dice, target, code, single)
        victim, dodge = injury.victim(stats.of(world, target), armor), injury.defence_pool(world, target)
        return known_odds(world.settings, rules.shot, pool.dice, code, victim, dodge)

    pools.show_attack(scene, pool, target, code, odds)
    ask.note(f"Damage {code}. {counted(arms.loaded(mount or actor, weapon), 'round')} loaded.")
    return shot


def shoot(scene: Scene, shot: Shot) -> None:
    world, actor, target, volley = scene.world, scene.actor, scene.character(shot.target), shot.volley
    pool = _pool(world, actor, target, shot)
    scene.declare(
        f"{actor.name} fires {volley} at {target.name} ({volley.weapon.name})" if scene.answerer.reads else "",
        lambda scene: _fire(scene, shot, pool),
        about=[target],
        felt=not target.hidden,
    )
    successes = rolling.roll(scene, pool).successes
    if not successes:
        scene.say(f"{actor.name} misses.", verdict="Miss")
        if actor.hidden:
            scene.say(f"A shot goes past {target.name}.", target, verdict="Miss")
        return
    code, single, armor = _harm(world, actor, target, shot)
    if target.build.vehicle:
        hulls.strike(scene, target, code, single, successes)
        return
    play, victim, dodge = injury.brace(scene, target, code, armor)
    margin = rules.dodge(play, code, successes, victim, dodge)
    if margin is None:
        scene.say(f"A clean miss: {target.name} gets out of the way.", target, verdict="Clean miss")
    else:
        injury.suffer(scene, target, code, health.resist(play, code, margin, victim), injury.force_of(code))


def _pool(world: World, actor: Character, target: Character, shot: Shot) -> Pool:
    settings, turn, phase = world.settings, world.turn(actor), world.phase(actor)
    modifiers = [situations.part(settings, shot.cover)]
    if kick := shot.volley.kick(settings, phase):
        modifiers.append(Part("Recoil", kick))
    if turn and turn.aimed:
        modifiers.append(Part("Aim", -min(turn.aimed, shot.route.rating.effective // 2)))
    modifiers += pools.other_targets(settings, phase, target)
    if (pace := world.phase(target).pace) and settings.paces[pace].running:
        modifiers.append(situations.part(settings, "target-running"))
    modifiers += shot.circumstances
    if shot.mount:
        modifiers.append(Part("Vehicle damage", crew.damage(world.characters[shot.mount])))
    if target.effects:
        modifiers += stats.of(world, target).modifiers(("being_shot",), TARGET)
    if shot.called:
        modifiers.append(situations.part(settings, "called-shot"))
    pool = pools.plain_shot(world, actor, shot.volley.weapon, shot.route, shot.range, shot.within)
    return pool.as_ordered(shot.pool, modifiers, shot.extras)


def _harm(world: World, actor: Character, target: Character, shot: Shot) -> tuple[Code, Code, str]:
    """The damage, that of a single round, and the armor that counts against it."""
    gun = shot.volley.weapon
    single, armor = arms.code(stats.of(world, actor), gun), gun.against
    if gun.key in actor.loads and not shot.mount:
        load = world.settings.ammunition[actor.loads[gun.key]]
        bare = not (target.build.vehicle or stats.of(world, target).values["flechette"])
        level = single.level + (load.against == "flechette" != armor and bare and single.level < health.DEADLY)
        single, armor = (
            Code(max(1, single.power + load.power), level, single.stun or load.stun),
            load.against or armor,
        )
    code = rules.autofire(world.settings, single, shot.volley.rounds)
    if target.build.spirit and gun.feed not in BY_HAND:
        armor = "ballistic"  # Its protection against guns is not armor that a round can get past.
    return rules.called(code) if shot.called else code, single, armor


def _fire(scene: Scene, shot: Shot, pool: Pool) -> None:
    actor, (gun, mode, rounds) = scene.actor, shot.volley
    phase, holder = scene.now.phase(actor), scene.character(shot.mount) if shot.mount else actor
    if not 0 < rounds <= arms.loaded(holder, gun):
        raise IllegalError(f"The {gun.name.lower()} holds too few rounds. Reload it first.")
    size = costs.COMPLEX if mode is Mode.FULL else costs.SIMPLE
    choices = {
        "target": shot.target,
        "weapon": gun.key,
        "mode": str(mode),
        "range": shot.range,
        "cover": shot.cover,
        "pool": str(shot.pool),
        "rounds": str(rounds),
    }
    costs.attack(scene, size, pool, choices, shot.volley.recoil(scene.now.settings, phase))
    if mode is Mode.SINGLE and gun.key in phase.shots:
        scene.disallow(f"The {gun.name.lower()} fires once in a phase.")
    scene.edit(holder).fired = {**holder.fired, gun.key: holder.fired.get(gun.key, 0) + rounds}


def _ask_volley(scene: Scene, holder: Character, weapon: Weapon, usual: Values) -> Volley:
    left = arms.loaded(holder, weapon)
    if not left:
        raise IllegalError(f"The {weapon.name.lower()} is empty. Reload it first.")
    mode = Mode(
        scene.ask.one("mode", "Mode", {each.value: MODES[each] for each in weapon.modes}, usual.get("mode"))
    )
    if mode is Mode.FULL:
        counts = range(min(BURST, left), min(MOST_ROUNDS, left) + 1)
        return Volley(
            weapon, mode, scene.ask.scale("rounds", "Rounds", counts, int(usual.get("rounds", BURST)))
        )
    return Volley(weapon, mode, min(BURST, left) if mode is Mode.BURST else 1)


def _ask_distance(scene: Scene, band: Band, line: Sightline | None) -> int:
    """Asked only where the best sight gives out in the middle of the band."""
    for _sight, limit in stats.of(scene.world, scene.actor).sights[:1]:
        if band.near < limit < band.far:
            close = line.metres <= limit if line else scene.ask.switch("close", f"Within {limit} m", True)
            return limit if close else 0
    return 0


def _ask_circumstances(scene: Scene) -> list[Part]:
    settings, actor = scene.world.settings, scene.actor
    parts = [
        asking.pace(scene, actor),
        asking.visibility(scene, actor),
        *asking.circumstances(scene, "shot", "The shot"),
    ]
    if not scene.world.fight and scene.ask.switch("runs", "Target running"):
        parts.append(situations.part(settings, "target-running"))
    engaged = asking.count(scene, "engaged", "Opponents in melee with the shooter", MOST_ENGAGED)
    return [*parts, situations.part(settings, "in-melee", engaged)]
