"""Social stealth: the whole team passes as well as its members do on average."""

from collections.abc import Sequence
from dataclasses import replace

from shadowtable.dice.pools import Glitch
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.core.stealth import GROUP
from shadowtable.rulesets.x07.legwork.people import can_talk
from shadowtable.rulesets.x07.legwork.state import Scrutiny
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, Scene, World

TOPIC = "etiquette"

action = Actions(Faculty.NONE)


def team_value(settings: Settings, successes: Sequence[int]) -> int:
    whole, rest = divmod(sum(successes), len(successes))
    return whole + bool(rest and settings.team_rounds_up)


def etiquette_pool(world: World, who: Character, subculture: str) -> Pool:
    settings, own = world.settings, who.bearing.subculture
    pool = pools.skill(world, who, "etiquette", topic=TOPIC)
    if not (own and subculture):
        return pool
    if own == subculture:
        return pool.plus("Own subculture", settings.own_subculture_dice)
    related = own in settings.subcultures[subculture].related
    return pool.plus("Related subculture", settings.related_subculture_dice * related)


@action("team-etiquette", "Team Etiquette", by=By.TABLE, group=GROUP, topic=TOPIC)
def team_etiquette(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    present = [each for each in scene.everyone() if can_talk(world, each) and not each.hidden]
    team = ask.characters("who", "Who", present, (each for each in present if each.playable))
    subcultures = _subcultures(world.settings, "Any")
    subculture = ask.one("subculture", "Among", subcultures)
    other = rolling.circumstances(scene)
    ask.note("The team's average is the limit for anyone who wonders whether they belong.")
    scene.declare(f"The GM asks for Etiquette{f' ({subcultures[subculture]})' if subculture else ''}")
    rolled = scene.each(
        team, lambda each: rolling.roll_for_glitch(scene, other(etiquette_pool(world, each, subculture)))
    )
    value = team_value(world.settings, [each.hits for each in rolled])
    scene.edit_world().scrutiny = Scrutiny(subculture, value, {each.id: value for each in team})
    scene.say(f"The team's average is {value}.", verdict=f"Team Etiquette {value}")
    if value:
        scene.say(f"To stay in character, withhold {counted(value, 'die', 'dice')} from what you do.")
    for member, tested in zip(team, rolled, strict=True):
        if tested.glitch is not Glitch.NONE:
            scene.say(
                f"{member.name} glitched: give them bad advice, which they believe.", member, audience=GM_ONLY
            )


@action(
    "end-etiquette",
    "End social stealth",
    by=By.TABLE,
    group=GROUP,
    offered=lambda world, _: world.scrutiny.covers,
    topic=TOPIC,
)
def end_etiquette(scene: Scene) -> None:
    scene.ask.note("Nobody withholds dice to stay in character any longer.")
    scene.declare("The team stops keeping up appearances")
    scene.edit_world().scrutiny = Scrutiny()


@action("subculture", "Own subculture", group="Sheet", offered=lambda _, actor: actor.playable, topic=TOPIC)
def own_subculture(scene: Scene) -> None:
    actor, names = scene.actor, _subcultures(scene.world.settings, "None")
    chosen = scene.ask.one("subculture", "At home in", names, actor.bearing.subculture)
    scene.ask.note("It gives Etiquette dice there, and fewer in a related subculture.")
    scene.declare(f"{actor.name}'s subculture: {names[chosen]}")
    scene.edit(actor).bearing = replace(actor.bearing, subculture=chosen)


def _subcultures(settings: Settings, none: str) -> dict[str, str]:
    return {"": none} | {key: row.name for key, row in settings.subcultures.items()}
