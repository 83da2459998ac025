"""One attack on one target, from the form to the damage. Weapons, spells and drones all use it."""

from bisect import bisect_left
from collections import Counter
from typing import NamedTuple

from shadowtable.dice.roll import Weights
from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model import positions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.world import Ground, ground_between
from shadowtable.engine.rules.odds import Odds, chance, known_odds
from shadowtable.geometry.shapes import Sightline
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import costs, rules
from shadowtable.rulesets.minced.combat.rules import Attack, Hit, Outcome, Struck
from shadowtable.rulesets.minced.core import pools, rolling, situations
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.core.rules import Check
from shadowtable.rulesets.minced.health import elements
from shadowtable.rulesets.minced.health.elements import Harmful
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Damage, Element

COVER, PRETTY, WARDED = "cover", "too-pretty", "warded"
NO_COVER, BODY, TAKEN = "none", "body", "taken"
USUAL_BODY = 3


class Cover(NamedTuple):
    """What a target is behind."""

    bonus: int = 0
    picked: str = ""  # The key that the attacker's next form opens on.


IN_THE_OPEN = Cover()


def defence(world: World, target: Character, cover: int) -> Pool | None:
    able = can(world, target, Faculty.DEFENCE)
    return pools.best_defence(stats.of(world, target), cover).rolled_by(target) if able else None


def warded(world: World, target: Character, pool: Pool | None, school: str) -> Pool | None:
    """With a ward against that school of spells, which helps even someone who cannot dodge."""
    ward = target.effect(WARDED)
    if not school or ward is None or school not in str(ward.details.get("schools", school)).split():
        return pool
    return (
        pool.plus("Counterspell", ward.level) if pool else pools.flat(world, target, "Counterspell", ward.level)
    )


def covers(settings: Settings) -> dict[str, str]:
    return {key: f"{row.name} +{row.bonus}" for key, row in settings.barriers.items()} | {BODY: "A body"}


def cover_on(world: World, ground: Ground, target: Character) -> int:
    """The defence bonus that the ground gives, or else the cover that the target has taken."""
    if ground.cover == BODY:
        return USUAL_BODY
    if barrier := world.settings.barriers.get(ground.cover):
        return barrier.bonus
    taken = target.effect(COVER)
    return taken.level if taken and ground.cover != NO_COVER else 0


def barrier_on(world: World, line: Sightline, target: Character) -> str:
    """A key for `cover_on`. Low cover is the second weakest barrier, and high cover the third."""
    rows, taken = sorted(world.settings.barriers.values(), key=lambda row: row.bonus), target.effect(COVER)
    barrier = rows[min(line.cover, len(rows) - 1)] if line.cover and rows else None
    if taken and not (barrier and barrier.bonus > taken.level):
        return TAKEN
    return barrier.key if barrier else NO_COVER


def cover_between(world: World, ground: Ground, attacker: Character, target: Character) -> int:
    """For a tactic."""
    line = world.map and positions.between(world, attacker, target)
    return cover_on(world, Ground(cover=barrier_on(world, line, target)) if line else ground, target)


def ask_cover(scene: Scene, target: Character, line: Sightline | None, band: str = "") -> Cover:
    """Without a map, it opens on the cover that the target has taken, or else on their encounter's."""
    world, taken, turn = scene.world, target.effect(COVER), scene.world.turn(scene.actor)
    usual = ground_between(scene.actor, target).get("cover", "")
    again = turn and (usual or turn.last.get("target") == target.id)
    latest = turn.last.get("cover", usual) if turn and again else usual
    options = {NO_COVER: "None"} | ({TAKEN: f"As taken +{taken.level}"} if taken else {})
    options |= covers(world.settings)
    if line:
        mapped = barrier_on(world, line, target)
        found = {NO_COVER: "no cover", TAKEN: "in cover"}
        if mapped not in found:  # The map knows how high it is, but not what it is.
            found[mapped] = f"{line.cover.name.lower()} cover +{world.settings.barriers[mapped].bonus}"
        chosen = map_forms.decided(scene.ask, "cover", "Their cover", options, mapped, found[mapped])
        behind = found.get(chosen, f"cover: {options[chosen].lower()}")
        map_forms.tell(scene, line, band, behind)
    else:
        chosen = scene.ask.one("cover", "Their cover", options, TAKEN if taken else latest)
    picked = "" if taken or line else chosen
    if chosen == BODY:
        return Cover(scene.ask.number("shield", "That one's Body", 1, 20, USUAL_BODY), picked)
    return Cover(cover_on(world, Ground(cover=chosen), target), picked)


def remember(cover: Cover) -> costs.Cost:
    def pay(scene: Scene) -> None:
        if cover.picked and (turn := scene.now.turn(scene.actor)):
            scene.edit_turn(scene.actor).last = {**turn.last, "cover": cover.picked}

    return pay


def name_the_body(target: Character) -> str:
    """What something physical is aimed at."""
    return f"{target.name}'s body" if target.effect(stats.PROJECTING) else target.name


def note_the_body(scene: Scene, target: Character) -> None:
    if target.effect(stats.PROJECTING):
        scene.ask.note(
            f"{target.name} is projecting. This hits the body, which cannot dodge, not the astral form."
        )


def ask_astral(scene: Scene, target: Character) -> bool:
    """Whether magic finds a projecting magician's astral form, or their body."""
    options = {"astral": f"{target.name}'s astral form", BODY: f"{target.name}'s body"}
    return scene.ask.one("form", "It strikes", options) != BODY


def ask_brittle(scene: Scene, source: Harmful) -> Harmful:
    if source.element is not Element.COLD:
        return source
    return source._replace(brittle=scene.ask.switch("brittle", "Their armor is of a kind that cold can break"))


class Blow(NamedTuple):
    pool: Pool
    target: Character
    defence: Pool | None
    source: Harmful
    skill: int  # The dice of a critical hit.
    fixed: bool = False

    @property
    def _dice(self) -> Pool:
        return self.pool.plus_successes("Too Pretty To Hit", -1) if self.target.effect(PRETTY) else self.pool

    def _attack(self, world: World) -> Attack:
        against = self.defence.check if self.defence else Check(0)
        guard = elements.guard_against(world, self.target, self.source)
        return Attack(self._dice.check, against, guard, self.source.damage, self.skill, self.fixed)

    def show(self, scene: Scene) -> None:
        scene.ask.forecast(lambda: self._forecast(scene), about=[self.pool.who])

    def _forecast(self, scene: Scene) -> Forecast:
        own, settings = rolling.forecast(self._dice), scene.world.settings
        if not scene.seat.reads(self.target):
            return own
        attack = self._attack(scene.world)
        strikes = known_odds(settings, rules.strike, attack)
        fatal = self._least_to_drop(scene, max(struck.raw for struck in strikes))
        ways: Counter[Hit] = Counter()
        for struck, count in strikes.ways.items():
            ways[rules.hit(settings, struck, attack.guard)] += count
        hits = Odds(Weights(ways, strikes.total))
        woundable = self.target.kind.living and self.source.kind is not Damage.STUN
        chances = {
            Stake.HITS: chance(hits, lambda hit: hit.outcome is not Outcome.MISS),
            "Wounds": chance(hits, lambda hit: woundable and hit.wound),
            Stake.DROPS: chance(strikes, lambda struck: struck.net and struck.raw >= fatal),
        }
        return replace(own, chances=chances, outcomes=hits)

    def _least_to_drop(self, scene: Scene, most: int) -> int:
        """Wounds, stun, frostbite and fire can each put someone out, so it tries hits on a copy."""

        def drops(raw: int) -> bool:
            trial = scene.trial()
            elements.land(trial, self.target, self.source._replace(brittle=False), raw)
            return stats.is_out(trial.now, trial.current(self.target))

        return bisect_left(range(most + 1), True, key=drops)

    def roll(self, scene: Scene) -> Struck:
        pool = self._dice
        play = scene.play(
            pool.settings,
            attack=lambda _: pool.roller(),
            defense=lambda rolled: self._defender(pool.check.successes(rolled["attack"])),
            critical=lambda _: Roller(pool.who, "Critical hit", verdict=_multiplier, topic="attacks"),
        )
        struck = rules.strike(play, self._attack(scene.world))
        if struck.glitch:
            situations.glitched(scene, pool)
        return struck

    def _defender(self, against: int) -> Roller:
        return self.defence.roller(against=against) if self.defence else Roller(self.target, "Dodge")

    def land(self, scene: Scene, struck: Struck) -> None:
        target = self.target
        if struck.outcome is Outcome.MISS:
            scene.say("A miss.", target, verdict="Miss")
            return
        if self.defence is None and target.build.kind is not Kind.BARRIER:
            scene.say(f"{target.name} cannot dodge or defend.", target)
        critical = struck.outcome is Outcome.CRITICAL
        scene.say(
            f"A {'critical ' * critical}hit for {struck.raw} damage.",
            target,
            verdict=f"{'Critical' if critical else 'Hit'}: {struck.raw} {self.source.called}",
            tone=self.source.tone,
        )
        elements.land(scene, target, self.source, struck.raw, struck.net)


def _multiplier(successes: int) -> str:
    return f"damage × {1 + successes // 10}.{successes % 10}"
