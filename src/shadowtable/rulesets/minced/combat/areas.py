"""Attacks on everyone in an area. Grenades and area spells both use this."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.model.world import Ground, ground_between
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import attacks, blows, rules
from shadowtable.rulesets.minced.combat.rules import Outcome
from shadowtable.rulesets.minced.core import rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.core.rules import Check
from shadowtable.rulesets.minced.health import elements
from shadowtable.rulesets.minced.health.elements import Harmful
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Damage, Element

BLAST_UNSEEN = "blast-unseen"

action = Actions()


class Blast(NamedTuple):
    pool: Pool
    source: Harmful
    caught: Sequence[Character]
    cover: str = ""  # As a `Ground` has it. Without one, each has the cover that they have taken.
    school: str = ""  # Of a spell, against which a ward helps.

    def land(self, scene: Scene) -> None:
        scored = rolling.roll(scene, self.pool)
        if not scored:
            scene.say("It goes wide, and harms nobody.", verdict="Goes wide")
            return
        if not self.caught:
            scene.say("It catches nobody in sight.", verdict="Nobody caught")
        _strike(scene, self.caught, self.source, scored, self.cover, self.school)
        if not scene.seat.gm and _lurking(scene.world):
            figures = {
                name: str(getattr(self.source, name))
                for name in ("damage", "kind", "element", "force", "pierce")
            }
            scene.schedule(
                BLAST_UNSEEN, None, 0, scored=str(scored), cover=self.cover, school=self.school, **figures
            )


def ask_caught(scene: Scene, metres: int) -> list[Character]:
    among = [*attacks.targets(scene), scene.actor]
    caught = scene.ask.characters("caught", f"Within {metres} m of where it lands", among, required=False)
    if not caught:
        scene.ask.warn("Nobody in sight is in the blast.")
    return caught


def ask_cover(scene: Scene) -> str:
    options = {blows.TAKEN: "As each has taken", blows.NO_COVER: "None"} | blows.covers(scene.world.settings)
    foe = likeliest(scene)
    return scene.ask.one(
        "cover", "Their cover", options, ground_between(scene.actor, foe).get("cover") if foe else None
    )


def likeliest(scene: Scene) -> Character | None:
    """The foe in sight on whose ground the form opens."""
    return next(filter(scene.seat.sees, attacks.targets(scene)), None)


def in_a_blast(foes: Sequence[Character], ground: Ground) -> list[Character]:
    """Those whom a simulated one catches."""
    return list(filter(stats.tangible, foes))[: ground.per_blast]


def _strike(
    scene: Scene, caught: Sequence[Character], source: Harmful, scored: int, cover: str, school: str
) -> None:
    """Everyone is asked to dodge at once, and only then does the damage land."""
    world = scene.world

    def dodge(who: Character) -> rules.Struck:
        pool = blows.warded(
            world, who, blows.defence(world, who, blows.cover_on(world, Ground(cover=cover), who)), school
        )
        roller = pool.roller(against=scored) if pool else Roller(who, "Dodge")
        return rules.blast(
            scene.play(world.settings, defense=roller), scored, pool.check if pool else Check(0), source.damage
        )

    for who, struck in zip(caught, scene.each(caught, dodge), strict=True):
        if struck.outcome is Outcome.MISS:
            scene.say(f"{who.name} gets clear.", who, verdict="Gets clear")
            continue
        scene.say(
            f"The blast catches {who.name} for {struck.raw} damage.",
            who,
            verdict=f"Hit: {struck.raw} {source.called}",
            tone=source.tone,
        )
        elements.land(scene, who, source, struck.raw, struck.net)


def _lurking(world: World) -> list[Character]:
    return [
        each for each in world.characters.values() if each.hidden and stats.tangible(each) and not each.dead
    ]


@action(BLAST_UNSEEN, "A blast near the hidden", by=By.QUEUE, topic="areas")
def blast_unseen(scene: Scene) -> None:
    """A player cannot name the hidden among those who are caught."""
    fixed = scene.ask.fixed
    source = Harmful(
        int(fixed("damage")),
        Damage(fixed("kind")),
        Element(fixed("element")),
        int(fixed("force")),
        int(fixed("pierce")),
    )
    scored, cover, school = int(fixed("scored")), fixed("cover"), fixed("school")
    scene.declare("Hidden NPCs in the area", audience=GM_ONLY)
    _strike(
        scene, stage.caught_unseen(scene, "the blast", _lurking(scene.world)), source, scored, cover, school
    )
