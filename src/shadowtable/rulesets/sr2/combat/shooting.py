"""Ranged attacks: modes of fire, recoil and modifiers."""

from functools import lru_cache
from typing import NamedTuple

from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.world import Values
from shadowtable.engine.rules.odds import known_odds
from shadowtable.engine.text import counted
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2.combat import arms, costs, pools, rules
from shadowtable.rulesets.sr2.combat.rules import BURST
from shadowtable.rulesets.sr2.core import asking, rolling, situations
from shadowtable.rulesets.sr2.core.pools import COMBAT_POOL, Pool
from shadowtable.rulesets.sr2.core.situations import Band
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, Phase, Scene, World
from shadowtable.rulesets.sr2.tables import Mode, Weapon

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


def shoot(scene: Scene, target: Character, weapon: Weapon, last: Values) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    volley = _ask_volley(scene, weapon, last)
    pool, code = _ask_shot(scene, target, volley, last)
    pools.show_attack(
        scene,
        pool,
        target,
        code,
        lambda: known_odds(
            world.settings,
            rules.shot,
            pool.dice,
            code,
            injury.victim(world, target, "ballistic"),
            injury.defence_pool(world, target),
        ),
    )
    if ask.showing:
        ask.note(f"Damage {code}. {counted(arms.loaded(actor, weapon), 'round')} loaded.")
    scene.declare(
        f"{actor.name} fires {volley} at {target.name} ({weapon.name})",
        costs.takes(costs.COMPLEX if volley.mode is Mode.FULL else costs.SIMPLE),
        rolling.spending(pool),
        lambda scene: _fire(scene, volley, target),
        about=[target],
        felt=not target.hidden,
    )
    successes = rolling.roll(scene, pool).successes
    if not successes:
        scene.say(f"{actor.name} misses.")
        if actor.hidden:
            scene.say(f"A shot goes past {target.name}.", target)
        return
    play, victim, dodge = injury.brace(scene, target, code, "ballistic")
    margin = rules.dodge(play, code, successes, victim, dodge)
    if margin is None:
        scene.say(f"A clean miss: {target.name} gets out of the way.", target)
    else:
        injury.suffer(scene, target, code, health.resist(play, code, margin, victim), injury.force_of(code))


def _ask_volley(scene: Scene, weapon: Weapon, last: Values) -> Volley:
    left = arms.loaded(scene.actor, weapon)
    if not left:
        raise IllegalError(f"The {weapon.name.lower()} is empty. Reload it first.")
    mode = Mode(scene.ask.one("mode", "Mode", _mode_labels(weapon.modes), last.get("mode")))
    if mode is Mode.FULL:
        counts = range(min(BURST, left), min(MOST_ROUNDS, left) + 1)
        return Volley(weapon, mode, scene.ask.scale("rounds", "Rounds", counts, BURST))
    return Volley(weapon, mode, min(BURST, left) if mode is Mode.BURST else 1)


def _ask_shot(scene: Scene, target: Character, volley: Volley, last: Values) -> tuple[Pool, Code]:
    ask, world, actor, weapon = scene.ask, scene.world, scene.actor, volley.weapon
    with ask.folded(asking.MORE if weapon.skill in actor.build.skills else ""):
        route = asking.route(scene, actor, weapon.skill, arms.uses(weapon))
    dice = asking.combat_pool(scene, route)
    band = asking.band(scene, weapon.ranges, last.get("range"))
    parts = [asking.situation(scene, "cover", "Cover", last.get("cover"))]
    parts += _of_the_moment(world, actor, target, volley, route)
    code = rules.autofire(world.settings, arms.code(world, actor, weapon), volley.rounds)
    with ask.folded(asking.MORE):
        band = _ask_distance(scene, actor, band)
        parts += _ask_the_scene(scene, actor)
        if volley.mode is not Mode.FULL and ask.switch("called", "Called shot: one level more"):
            parts.append(situations.part(world.settings, "called-shot"))
            code = rules.called(code)
    pool = pools.plain_shot(world, actor, weapon, route, band).plus(COMBAT_POOL, dice).under(parts)
    return asking.the_rest(scene, pool), code


def _of_the_moment(
    world: World, actor: Character, target: Character, volley: Volley, route: Route
) -> list[Part]:
    settings, turn, pace = world.settings, world.turn(actor), world.phase(target).pace
    return [
        Part("Recoil", volley.kick(settings, world.phase(actor))),
        Part("Aim", -min(turn.aimed if turn else 0, route.rating.effective // 2)),
        costs.other_targets(world, actor, target),
        situations.part(settings, "target-running", bool(pace) and settings.paces[pace].running),
    ]


def _ask_distance(scene: Scene, actor: Character, band: Band) -> Band:
    """Asked only where the best sight gives out in the middle of the band."""
    for _sight, limit in arms.sights(scene.world, actor)[:1]:
        if band.near < limit < band.far and scene.ask.switch("close", f"Within {limit} m", True):
            return band._replace(far=limit)
    return band


def _ask_the_scene(scene: Scene, actor: Character) -> list[Part]:
    settings = scene.world.settings
    parts = [
        asking.pace(scene, actor),
        asking.visibility(scene, actor),
        *asking.circumstances(scene, "shot", "The shot"),
    ]
    if not scene.world.fight and scene.ask.switch("runs", "Target running"):
        parts.append(situations.part(settings, "target-running"))
    engaged = asking.count(scene, "engaged", "Opponents in melee with the shooter", MOST_ENGAGED)
    return [*parts, situations.part(settings, "in-melee", engaged)]


def _fire(scene: Scene, volley: Volley, target: Character) -> None:
    actor, key = scene.actor, volley.weapon.key
    phase = scene.now.phase(actor)
    if volley.mode is Mode.SINGLE and key in phase.shots:
        scene.disallow(f"The {volley.weapon.name.lower()} fires once in a phase.")
    scene.edit(actor).fired = {**actor.fired, key: actor.fired.get(key, 0) + volley.rounds}
    costs.count_attack(
        scene, target, recoil=volley.recoil(scene.now.settings, phase), shots=(*phase.shots, key)
    )


@lru_cache(maxsize=32)
def _mode_labels(modes: tuple[Mode, ...]) -> dict[str, str]:
    return {mode.value: MODES[mode] for mode in modes}
