"""Attacks on everyone in an area. Grenades and area spells both use this."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from shadowtable.engine.actions import area_forms, map_forms, stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.areas import Area, paying
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.model.world import Ground, ground_between
from shadowtable.geometry.shapes import Sightline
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
    area: Area | None = None  # On a map.

    def land(self, scene: Scene) -> None:
        scored = rolling.roll(scene, self.pool)
        if not scored:
            scene.say("It goes wide, and harms nobody.", verdict="Goes wide")
            return
        if not self.caught:
            scene.say("It catches nobody in sight.", verdict="Nobody caught")
        inside = self.area.catches(scene.world, self.caught) if self.area else ()
        lines = {who.id: line for who, line in inside}
        _strike(scene, self.caught, self.source, scored, self.cover, self.school, lines)
        if (near := area_forms.strays(scene, self.area, exposed(scene.world))) is not None:
            figures = {
                name: str(getattr(self.source, name))
                for name in ("damage", "kind", "element", "force", "pierce")
            }
            scene.schedule(
                BLAST_UNSEEN,
                None,
                0,
                scored=str(scored),
                cover=self.cover,
                school=self.school,
                **figures,
                **near,
            )


class Catch(NamedTuple):
    caught: Sequence[Character] = ()
    area: Area | None = None
    line: Sightline | None = None  # To where it is aimed.


def exposed(world: World) -> list[Character]:
    return [each for each in world.characters.values() if stats.tangible(each) and not each.dead]


def ask_caught(scene: Scene, metres: int) -> Catch:
    """Someone who projects is not where their token is."""
    projects = scene.actor.effect(stats.PROJECTING)
    if aimed := not projects and area_forms.ask_aim(scene, scene.actor, attacks.targets(scene)):
        area = area_forms.ask_spread(scene, aimed[0], metres, exposed(scene.world))
        return Catch([who for who, _ in area_forms.caught(scene, area, exposed(scene.world))], area, aimed[1])
    among = [*attacks.targets(scene), scene.actor]
    caught = scene.ask.characters("caught", f"Within {metres} m of where it lands", among, required=False)
    if not caught:
        scene.ask.warn("Nobody in sight is in the blast.")
    return Catch(caught)


def ask_cover(scene: Scene, catch: Catch, band: str = "") -> str:
    if catch.line:
        map_forms.tell(scene, catch.line, band)
        options = {blows.NO_COVER: "None"} | blows.covers(scene.world.settings)
        return map_forms.decided(scene.ask, "cover", "Their cover", options, "", "each their own")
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


def worth_catching(world: World, thrower: Character, near: Sequence[Character], radius: int) -> Catch:
    """For a tactic. On a map it is empty unless it pays, and it holds friends and the fallen too."""
    if not world.map or thrower.effect(stats.PROJECTING):
        return Catch(near)
    area = paying(world, thrower, near, radius)
    return Catch(area.holds(world, exposed(world)), area) if area else Catch()


def _strike(
    scene: Scene,
    caught: Sequence[Character],
    source: Harmful,
    scored: int,
    cover: str,
    school: str,
    lines: Mapping[str, Sightline],
) -> None:
    """Everyone is asked to dodge at once, and only then does the damage land."""
    world = scene.world

    def dodge(who: Character) -> rules.Struck:
        behind = cover or (blows.barrier_on(world, lines[who.id], who) if who.id in lines else "")
        bonus = blows.cover_on(world, Ground(cover=behind), who)
        pool = blows.warded(world, who, blows.defence(world, who, bonus), school)
        roller = pool.roller(against=scored) if pool else Roller(who, "Dodge")
        return rules.blast(
            scene.play(world.settings, defense=roller), scored, pool.check if pool else Check(0), source.damage
        )

    for who, struck in zip(caught, scene.each(caught, dodge), strict=True):
        if struck.outcome is Outcome.MISS:
            how, verdict = ("dodges clear", "Dodges clear") if scored else ("is missed", "Missed")
            scene.say(f"{who.name} {how}.", who, verdict=verdict)
            continue
        scene.say(
            f"The blast catches {who.name} for {struck.raw} damage.",
            who,
            verdict=f"Hit: {struck.raw} {source.called}",
            tone=source.tone,
        )
        elements.land(scene, who, source, struck.raw, struck.net)


def _lurking(world: World) -> list[Character]:
    return [each for each in exposed(world) if each.hidden]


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
    caught = stage.caught_unseen(scene, "the blast", _lurking(scene.world))
    _strike(scene, caught, source, scored, cover, school, area_forms.near(scene))
