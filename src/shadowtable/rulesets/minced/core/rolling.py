"""Pools at the table: asking what bears on them, showing their odds, and rolling them."""

from collections.abc import Sequence

from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.engine.text import counted, signed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import rules, situations
from shadowtable.rulesets.minced.core.pools import Pool, changes
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.vocabulary import CIRCUMSTANCES

MORE = "More modifiers"
AS_IF_BLIND = -8
_DOES = {
    "halved": "half the dice",
    "fails": "no dice",
    "disaster": "failure is critical",
    "reroll": "a free reroll",
}


def ask_modifiers(scene: Scene, pool: Pool, against: Character | None = None) -> Pool:
    """A switch for each quality, specialization and interest that could bear on this test, and the rest."""
    pool = situations.ask_expertise(scene, _ask_switches(scene, pool))
    pool = situations.ask_qualities(scene, pool)
    if against:
        pool = _ask_theirs(scene, pool, against)
    with scene.ask.folded(MORE):
        pool = situations.ask_vision(scene, pool)
        pool = pool.plus("Other", scene.ask.number("extra_dice", "Other dice", -100, 100))
        return pool.plus_successes("Other", scene.ask.number("extra_successes", "Other successes", -20, 20))


def as_usual(world: World, pool: Pool, against: Character | None = None) -> Pool:
    """For a tactic: with the modifiers that hold in a fight without anybody ticking them."""
    if "technical" in pool.tags:
        pool = pool.plus("Creature of Comfort", -situations.slumming(world, pool.who))
    return _facing(world, pool, against) if against else pool


def ask_for_all(scene: Scene, pools: Sequence[Pool], against: Character) -> list[Pool]:
    """One set of answers for pools that are rolled in one action. A specialization goes to the first alone."""
    first, *others = pools
    asked = ask_modifiers(scene, first, against)
    if not others:
        return [asked]
    special = first.who.build.specializations.values()
    dice = tuple(part for part in asked.parts[len(first.parts) :] if part.label not in special)
    successes = asked.extra_successes[len(first.extra_successes) :]
    rest = (
        replace(
            each,
            parts=each.parts + dice,
            extra_successes=each.extra_successes + successes,
            tags=each.tags | (asked.tags - first.tags),
        )
        for each in others
    )
    return [asked, *rest]


def _switches(effects: tuple[Effect, ...], tags: frozenset[str], *, theirs: bool) -> dict[str, str]:
    """Labels, by circumstance."""
    found: dict[str, tuple[dict[str, None], list[str]]] = {}
    for effect in effects:
        for each in effect.modifiers:
            open_question = each.when and each.when not in tags and each.on in tags
            if open_question and not effect.secret and (each.channel == "theirs") == theirs:
                names, does = found.setdefault(each.when, ({}, []))
                names[effect.name] = None
                does.append(_does(each, effect.level))
    return {
        when: f"{', '.join(names)}: {CIRCUMSTANCES[when]} ({', '.join(does)})"
        for when, (names, does) in found.items()
    }


def _does(modifier: Modifier, level: int) -> str:
    amount = modifier.by * (level if modifier.per_level else 1)
    one, many = ("success", "successes") if modifier.channel == "successes" else ("die", "dice")
    return _DOES.get(modifier.channel) or f"{signed(amount)} {one if abs(amount) == 1 else many}"


def _ask_switches(scene: Scene, pool: Pool, prefix: str = "if") -> Pool:
    # Summoning goes by Charisma, but the circumstances of Charisma tests are all social.
    tags = pool.tags - {"charisma_tests"} if "magic" in pool.tags else pool.tags
    switches = _switches(pool.stats.in_force, tags, theirs=False)
    ticked = [when for when, label in switches.items() if scene.ask.switch(f"{prefix}_{when}", label)]
    return pool.tagged(*ticked) if ticked else pool


def ask_defender(scene: Scene, pool: Pool) -> Pool:
    """The switches of whoever resists, for a seat that may read their sheet."""
    return _ask_switches(scene, pool, "their") if scene.seat.reads(pool.who) else pool


def _ask_theirs(scene: Scene, pool: Pool, target: Character) -> Pool:
    effects = stats.of(scene.world, target).in_force
    switches = _switches(effects, pool.tags, theirs=True) if scene.seat.reads(target) else {}
    ticked = [when for when, label in switches.items() if scene.ask.switch(f"against_{when}", label)]
    return _facing(scene.world, pool, target, ticked)


def _facing(world: World, pool: Pool, target: Character, circumstances: Sequence[str] = ()) -> Pool:
    """With what the target's own qualities and spells do to it."""
    if "sight" in pool.tags and stats.unseen(pool.who, target):
        pool = pool.plus("Invisible", AS_IF_BLIND)
    found = changes(stats.of(world, target), pool.tags.union(circumstances), "theirs")
    if not found:
        return pool
    return replace(pool, parts=(*pool.parts, *(replace(each, secret=target.npc) for each in found)))


def forecast(pool: Pool, threshold: int = 1) -> Forecast:
    odds = known_odds(pool.settings, rules.successes, "test", pool.check)
    passing = chance(odds, lambda count: rules.passes(count, threshold))
    label = f"At least {counted(max(1, threshold), 'success', 'successes')}"
    return Forecast(pool.roller(), pool.check.roll, pool.summary, {label: passing})


def show(scene: Scene, pool: Pool, threshold: int = 1) -> None:
    scene.ask.forecast(lambda: forecast(pool, threshold), about=[pool.who])


def roll(scene: Scene, pool: Pool, *, against: int = 0, secret: bool = False, unasked: bool = False) -> int:
    """The successes that count."""
    play = scene.play(
        pool.settings, test=lambda _: pool.roller(against=against, secret=secret, unasked=unasked)
    )
    count = rules.successes(play, "test", pool.check)
    if not (count or scene.hindrance(pool.who, pool.needs)):
        situations.glitched(scene, pool)
    return count


def roll_opposed(scene: Scene, attack: Pool, defence: Pool) -> int:
    """The net successes. The attacker wins from 1."""
    mine = roll(scene, attack)
    return rules.net(attack.settings, mine, roll(scene, defence, against=mine)) if mine else 0
