"""Qualities as picks: their names, their points, and who may have which."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.minced.build import Build, Talent
from shadowtable.rulesets.minced.core import passives
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.tables import Quality
from shadowtable.rulesets.minced.vocabulary import VOCABULARY

CHOSEN = (
    "skill",
    "vehicle_skill",
    "attribute",
    "element",
    "skill_group",
    "lifestyle",
    "credit",
    "matrix_action",
    "spirit",
)
"""What a quality `names` from a list. Anything else is in the player's words."""


class Tally(NamedTuple):
    points: int  # Awards less costs.
    faults: list[str]


def name(settings: Settings, pick: Pick) -> str:
    quality: Quality = settings.row(pick)
    option = pick.option
    if quality.names in CHOSEN:
        option = VOCABULARY.targets.get(option) or option.rpartition("/")[2].replace("-", " ").replace("_", " ")
    details = ", ".join(filter(None, (quality.level_name(pick.level), option)))
    return f"{quality.name} ({details})" if details else quality.name


def tally(settings: Settings, picks: Sequence[Pick]) -> Tally:
    """Against the limits for a new character. A Made Man's code of honor is free, and takes no place."""
    made = any(pick.key == "made-man" for pick in picks)
    gains = [
        settings.row(pick).gain(pick.level) for pick in picks if not (made and pick.key == "code-of-honor")
    ]
    gained = sum(gain for gain in gains if gain > 0 or settings.costs_offset_awards)
    faults = list[str]()
    if len(gains) > settings.most_qualities:
        faults.append(
            Excess(
                f"{len(gains)} qualities are more than the {settings.most_qualities} allowed.",
                "qualities",
                len(gains) - settings.most_qualities,
            )
        )
    if gained > settings.most_quality_points:
        faults.append(
            Excess(
                f"Qualities give {gained} resource points, and may give {settings.most_quality_points}.",
                "points from qualities",
                gained - settings.most_quality_points,
            )
        )
    return Tally(sum(gains), faults)


def closed(settings: Settings, build: Build, quality: Quality) -> str:
    """The prerequisite that the build lacks, if any."""
    talent = build.talent
    online = build.skills.get("decking") or build.skills.get("cybercombat") or talent is Talent.TECHNOMANCER
    met, whom = {
        "awakened": (talent.awakened, "the Awakened"),
        "summoner": (talent.summons, "those who can summon"),
        "technomancer": (talent is Talent.TECHNOMANCER, "technomancers"),
        "human": (build.metatype == "human", "humans"),
        "human_or_elf": (build.metatype in ("human", "elf"), "humans and elves"),
        "cyberlimbs": (passives.limb_sets(settings, build, torso=False), "those with cyberlimbs"),
        "natural_eyes": (not passives.has_artificial_eyes(settings, build), "those with natural eyes"),
        "matrix_user": (online, "those with Decking, Cybercombat or Resonance"),
    }.get(quality.needs, (True, ""))
    return "" if met else f"{quality.name} is only for {whom}."


def unmet(settings: Settings, build: Build, pick: Pick) -> str:
    """Why the build may not have this quality as it was picked, if it may not."""
    quality: Quality = settings.row(pick)
    if reason := closed(settings, build, quality):
        return reason
    if quality.key == "aged" and pick.level > 1 and build.metatype in ("elf", "dwarf"):
        return "Elves and dwarves can be Aged only at level 1."
    return f"{quality.name} needs its choice made." if quality.names in CHOSEN and not pick.option else ""


def ware_refused(settings: Settings, build: Build, pick: Pick) -> str:
    if settings.row(pick).bioware and build.quality("sensitive-system"):
        return "A Sensitive System takes no bioware."
    return (
        "Cyberlegs do a Paraplegic no good." if pick.key == "cyberlegs" and build.quality("paraplegic") else ""
    )
