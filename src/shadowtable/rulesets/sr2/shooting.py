"""Ranged attacks: modes of fire, recoil and modifiers."""

from dataclasses import dataclass
from fractions import Fraction

from shadowtable.engine.explained import Part, counted
from shadowtable.engine.odds import chance, exact
from shadowtable.engine.world import Values
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2 import arms, damage, injury, pools, rolling, turns
from shadowtable.rulesets.sr2.damage import BURST, DEADLY, Code
from shadowtable.rulesets.sr2.pools import Pool
from shadowtable.rulesets.sr2.rows import Mode, Weapon
from shadowtable.rulesets.sr2.rules import Rules
from shadowtable.rulesets.sr2.state import Character, Phase, Scene, World

MODES = {Mode.SINGLE: "Single shot", Mode.SEMI: "Semi-auto", Mode.BURST: "Burst", Mode.FULL: "Full auto"}
MOST_ROUNDS = 10


@dataclass(frozen=True)
class Volley:
    weapon: Weapon
    mode: Mode
    rounds: int

    def recoil(self, rules: Rules, phase: Phase) -> int:
        """What has built up in this phase, these rounds included."""
        if self.mode in (Mode.SINGLE, Mode.SEMI):
            return phase.recoil + (self.weapon.key in phase.shots)
        return phase.recoil + self.rounds - (self.mode is Mode.FULL and not rules.first_round_recoils)

    def kick(self, rules: Rules, phase: Phase) -> int:
        return max(0, self.recoil(rules, phase) - self.weapon.compensation) * (
            2 if self.weapon.heavy_recoil else 1
        )

    def __str__(self) -> str:
        return {Mode.BURST: "a burst", Mode.FULL: counted(self.rounds, "round")}.get(self.mode, "a shot")


def shoot(scene: Scene, target: Character, weapon: Weapon, last: Values) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    volley = _ask_volley(scene, weapon, last)
    with ask.folded(rolling.MORE if weapon.skill in actor.build.skills else ""):
        route = rolling.ask_route(scene, actor, weapon.skill, arms.uses(weapon))
    dice = rolling.ask_combat_pool(scene, route)
    band, near, far = ask_range(scene, weapon.ranges, last.get("range"))
    cover = rolling.ask_situation(scene, "cover", "Cover", last.get("cover"))
    pool = pools.pool(world, actor, weapon.name, route, band, "ranged", topic="ranged")
    pool = pool.plus(rolling.COMBAT_POOL, dice).under(
        [cover, *_of_the_moment(world, actor, target, volley, pool)]
    )
    code = damage.autofire(world.rules, arms.code(world, actor, weapon), volley.rounds)
    with ask.folded(rolling.MORE):
        pool = rolling.ask_pace(scene, pool).under([*_ask_sight(scene, near, far), *_ask_the_scene(scene)])
        if volley.mode is not Mode.FULL and ask.switch("called", "Called shot: one level more"):
            pool, code = pool.under([fixed(world, "called-shot")]), damage.called(code)
    pool = rolling.ask_the_rest(scene, pool)
    rolling.show(scene, pool, lambda: _chances(scene, pool, code, target))
    ask.note(f"Damage {code}. {counted(arms.loaded(actor, weapon), 'round')} loaded.")
    scene.declare(
        f"{actor.name} fires {volley} at {target.name} ({weapon.name})",
        turns.takes(turns.COMPLEX if volley.mode is Mode.FULL else turns.SIMPLE),
        rolling.spending(pool),
        lambda scene: _fire(scene, volley, target),
    )
    successes = rolling.roll(scene, pool).successes
    if not successes:
        scene.say(f"{actor.name} misses.")
        return
    staged = injury.resisting(
        scene,
        target,
        code,
        "ballistic",
        lambda play, victim, dodge: damage.resist(play, code, successes, victim, dodge, dodging=True),
    )
    injury.suffer(scene, target, code, staged, force=max(2, code.power // 2))


def fixed(world: World, key: str, times: int = 1) -> Part:
    """A modifier that the table applies by itself."""
    row = world.rules.situations[key]
    return Part(row.name, row.target * times)


def ask_range(scene: Scene, ends: tuple[int, ...], default: str | None = None) -> tuple[Part, int, int]:
    """The band's target number, and where it begins and ends."""
    rows = rolling.situations(scene.world.rules, "range")
    bands = {row.key: (row, near, far) for row, near, far in zip(rows, (0, *ends), ends, strict=False)}
    options = {key: f"{row.name}, to {far} m" for key, (row, _near, far) in bands.items()}
    row, near, far = bands[scene.ask.one("range", "Range", options, default)]
    return Part(f"{row.name} range", row.target), near, far


def other_targets(world: World, actor: Character, target: Character) -> Part:
    return fixed(world, "extra-target", len(set(world.phase(actor).targets) - {target.id}))


def remember(scene: Scene, target: Character) -> None:
    """Count the target for this phase, and keep the form for the next attack."""
    kept = {
        name: value
        for name, value in scene.ask.values.items()
        if name in ("target", "weapon", "mode", "range", "cover")
    }
    turns.change_phase(scene, scene.actor, targets=(*scene.now.phase(scene.actor).targets, target.id))
    turns.change_turn(scene, scene.actor, last=kept)


def _ask_volley(scene: Scene, weapon: Weapon, last: Values) -> Volley:
    left = arms.loaded(scene.actor, weapon)
    if not left:
        raise IllegalError(f"The {weapon.name.lower()} is empty. Reload it first.")
    mode = Mode(
        scene.ask.one("mode", "Mode", {mode.value: MODES[mode] for mode in weapon.modes}, last.get("mode"))
    )
    if mode is Mode.FULL:
        counts = range(min(BURST, left), min(MOST_ROUNDS, left) + 1)
        return Volley(weapon, mode, scene.ask.scale("rounds", "Rounds", counts, BURST))
    return Volley(weapon, mode, min(BURST, left) if mode is Mode.BURST else 1)


def _of_the_moment(world: World, actor: Character, target: Character, volley: Volley, pool: Pool) -> list[Part]:
    turn, pace = world.turn(actor), world.phase(target).pace
    return [
        Part("Recoil", volley.kick(world.rules, world.phase(actor))),
        Part("Aim", -min(turn.aimed if turn else 0, pool.most_pool_dice // 2)),
        other_targets(world, actor, target),
        *([fixed(world, "target-running")] if pace and world.rules.paces[pace].running else []),
    ]


def _ask_sight(scene: Scene, near: int, far: int) -> list[Part]:
    for sight, limit in arms.sights(scene.world, scene.actor):
        if not limit or far <= limit or (near < limit and scene.ask.switch("close", f"Within {limit} m", True)):
            return [sight]
    return []


def _ask_the_scene(scene: Scene) -> list[Part]:
    ask, running = scene.ask, scene.world.rules.situations["target-running"]
    return [
        rolling.ask_visibility(scene, scene.actor),
        *rolling.ask_situations(scene, "shot", "The shot"),
        *(
            [Part(running.name, running.target)]
            if not scene.world.fight and ask.switch("runs", running.name)
            else []
        ),
        fixed(scene.world, "in-melee", ask.scale("engaged", "Opponents in melee with the shooter", range(5))),
    ]


def _chances(scene: Scene, pool: Pool, code: Code, target: Character) -> dict[str, Fraction]:
    if not scene.seat.reads(target):
        return {}
    odds = exact(pool.rules, damage.shot, pool.dice, code, injury.victim(scene.world, target, "ballistic"))
    return {"Deadly, against Body alone": chance(odds, lambda level: level >= DEADLY)}


def _fire(scene: Scene, volley: Volley, target: Character) -> None:
    actor, key, phase = scene.actor, volley.weapon.key, scene.now.phase(scene.actor)
    if volley.mode is Mode.SINGLE and key in phase.shots:
        scene.object(f"The {volley.weapon.name.lower()} fires once in a phase.")
    scene.change(actor, fired={**actor.fired, key: actor.fired.get(key, 0) + volley.rounds})
    turns.change_phase(scene, actor, recoil=volley.recoil(scene.now.rules, phase), shots=(*phase.shots, key))
    remember(scene, target)
