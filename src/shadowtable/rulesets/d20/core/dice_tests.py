"""Checks and saves: one's own, in a contest, and those that the GM asks for."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.core import pools, rolling
from shadowtable.rulesets.d20.core.pools import Check, Circumstances
from shadowtable.rulesets.d20.health.hindrances import able
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES, CHARMED, PURPOSES

DCS = {5: "Very easy", 10: "Easy", 15: "Medium", 20: "Hard", 25: "Very hard", 30: "Nearly impossible"}
_LIGHTS = {"bright": "Bright", "dim": "Dim", "dark": "Dark"}
_CHARMING = ("deception", "persuasion")

action = Actions()


def tests(world: World) -> dict[str, str]:
    return {
        **{key: skill.name for key, skill in world.settings.skills.items()},
        **{f"save.{key}": f"{name} save" for key, name in ABILITIES.items()},
        **{f"check.{key}": f"{name} check" for key, name in ABILITIES.items()},
    }


def check_for(world: World, who: Character, test: str, given: Circumstances = pools.USUAL) -> Check:
    kind, _, ability = test.partition(".")
    if kind == "save":
        return pools.save(world, who, ability, given)
    return (
        pools.ability_check(world, who, ability, given)
        if kind == "check"
        else pools.skill_check(world, who, test, given)
    )


class Setting(NamedTuple):
    """A test, and the situation in which everyone makes it."""

    test: str
    given: Circumstances
    light: str = "bright"
    far: bool = False  # Beyond darkvision.

    def check(self, world: World, who: Character) -> Check:
        own, check = stats.of(world, who), check_for(world, who, self.test, self.given)
        darkvision = (own.species.darkvision > 0 or own.value("darkvision") > 0) and not self.far
        low_light = own.species.low_light or own.value("low-light") > 0
        if self.light == "dark" and not darkvision:
            return check.doomed("Darkness")
        dim = self.light == "dark" or (self.light == "dim" and not (darkvision or low_light))
        return check.hindered("Dim light" * dim)


def _ask_setting(scene: Scene, test: str, rollers: Sequence[Character]) -> Setting:
    ask, tags, light, far = scene.ask, [], "bright", False
    waited_for = {each for who in rollers for each in _circumstances(scene.world, who, test)}
    if test == "perception":
        tags.append(ask.one("sense", "By", {"sight": "Sight", "hearing": "Hearing"}))
        light = ask.one("light", "Light", _LIGHTS) if "sight" in tags else light
        far = light != "bright" and ask.switch("far", "Beyond the range of darkvision")
    elif test.startswith("save.") and ask.switch("poison", "Against a toxin or disease"):
        tags.append("poison")
    elif test in _CHARMING and "allure" in waited_for:
        tags += ["allure"] * ask.switch("allure", "The listener can see, hear and understand them", True)
    tags += [key for key, what in PURPOSES.items() if key in waited_for and ask.switch(key, f"It is {what}")]
    return Setting(test, rolling.ask_circumstances(scene, rollers).tagged(*tags), light, far)


def _circumstances(world: World, who: Character, test: str) -> set[str]:
    """Those that their modifiers on a skill wait for."""
    return {each.when for _effect, each in stats.of(world, who).sources((f"skill.{test}", "allure", *PURPOSES))}


def _ask_dc(scene: Scene) -> int:
    options = {"0": "None", **{str(dc): f"{dc} {name.lower()}" for dc, name in DCS.items()}, "other": "Other"}
    chosen = scene.ask.one("dc", "DC", options)
    return scene.ask.number("other_dc", "That DC", 1, 50, 12) if chosen == "other" else int(chosen)


def _resolve(scene: Scene, check: Check, dc: int, *, secret: bool = False) -> None:
    if dc or check.dooms:
        rolling.passes(scene, check, dc, secret=secret)
    else:
        rolling.roll(scene, check, secret=secret)


@action("test", "Check or save", group="Rolls", needs=Faculty.LIFE, topic="checks")
def make_test(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    # Poison and the like still call for a save from someone who is out.
    out = stats.is_out(actor)
    possible = {key: name for key, name in tests(world).items() if key.startswith("save.") or not out}
    test = ask.one("test", "Roll", possible, "save.con" if out else "perception")
    dc = _ask_dc(scene)
    check = _ask_setting(scene, test, [actor]).check(world, actor)
    with ask.folded("A contest"):
        rival = ask.character_or_none(
            "rival", "Against", (each for each in scene.others() if not stats.is_out(each))
        )
        theirs = rival and check_for(world, rival, ask.one("their_test", "Who rolls", tests(world), test))
        passive = rival is not None and ask.switch("passive", "Use their passive score")
    charm = rival and rival.effect(CHARMED)
    if charm and charm.source == actor.id and test in world.settings.skills:
        check = check.helped("Charmed" * (world.settings.skills[test].ability == "cha"))
    takes_action = (
        world.is_up(actor)
        and able(world, actor)
        and not test.startswith("save.")
        and ask.switch("takes", "It takes the action")
    )
    secret = scene.seat.gm and ask.switch("secret", "In secret")
    if dc and not rival:
        rolling.show_against(scene, check, dc)
    else:
        rolling.show(scene, check)
    scene.declare(
        f"{actor.name}: {check.title}{f' against {rival.name}' if rival else f', DC {dc}' if dc else ''}",
        *([costs.action] if takes_action else []),
        about=[rival],
        audience=GM_ONLY if secret else EVERYONE,
    )
    if theirs and not check.dooms:
        _contest(scene, check, theirs, passive=passive)
    else:
        _resolve(scene, check, dc)


def _contest(scene: Scene, mine: Check, theirs: Check, *, passive: bool) -> None:
    totals = scene.each([mine] if passive else [mine, theirs], lambda check: rolling.roll(scene, check))
    lead = totals[0] - (theirs.passive if passive else totals[1])
    winner = (mine if lead > 0 else theirs).who
    text = f"{winner.name} wins." if lead else "A tie: nobody wins, and nothing changes."
    scene.say(text, winner, verdict="Wins the contest" if lead else "A tie")


@action("ask-test", "Ask for a roll", by=By.TABLE, group="Toolbar", topic="checks")
def ask_for_test(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    test = ask.one("test", "Roll", tests(world), "perception")
    alive = [each for each in scene.everyone() if not each.dead]
    asked = ask.characters(
        "who", "Who", alive, (each for each in alive if each.playable and not stats.is_out(each))
    )
    dc, setting = _ask_dc(scene), _ask_setting(scene, test, asked)
    secret = ask.switch("secret", "Roll it for them in secret")
    unseen = all(each.hidden for each in asked)
    rolls = [setting.check(world, who) for who in asked]
    if rolls and not test.startswith("save."):
        ask.note(f"Passive: {', '.join(f'{each.who.name} {each.passive}' for each in rolls)}.")
    scene.declare(
        f"The GM {'rolls' if secret else 'asks for'} {tests(world)[test]}",
        audience=GM_ONLY if secret or unseen else EVERYONE,
    )
    # Beside those in sight, nobody hidden is waited for.
    scene.each(
        rolls, lambda check: _resolve(scene, check, dc, secret=secret or (check.who.hidden and not unseen))
    )
