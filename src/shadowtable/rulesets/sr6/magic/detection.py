"""What a Detection spell finds. The table works it out in secret, and tells only what the GM lets through."""

from collections.abc import Callable, Iterator, Mapping
from math import atan2, dist, tau

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model import positions
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY, player_of
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import rolling
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.health.rules import marked
from shadowtable.rulesets.sr6.magic import barriers, sustaining, talent
from shadowtable.rulesets.sr6.magic.pools import resistance
from shadowtable.rulesets.sr6.state import Character, Scene, World

KIND, PARTICULARS, WORKINGS = 2, 3, 4  # The net hits that tell each.
COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")

action = Actions(Faculty.MIND)


def _magic_on(who: Character) -> list[str]:
    spells = [str(each.details["title"]) for each in who.effects if "drain" in each.details and not each.secret]
    return list(dict.fromkeys([*spells, *(each.name for each in statuses.of_kind(who.effects, "focus"))]))


# Given the bearer of the sense, and someone else.
SOUGHT: Mapping[str, Callable[[World, Character, Character], object]] = {
    "life": lambda _world, _bearer, who: who.living,
    "enemies": lambda world, bearer, who: (
        who.opposes(bearer) and not (talent.is_lifeless(who) or stats.is_out(world, who))
    ),
    "magic": lambda _world, _bearer, who: talent.is_spirit(who) or _magic_on(who),
    "bodies": lambda _world, _bearer, who: who.tangible,
}


def senses(who: Character) -> dict[str, Effect]:
    return {each.key: each for each in sustaining.spells_on(who, "finds")}


def strangers(scene: Scene) -> list[Character]:
    """To the actor, who knows where their own side is."""
    return [
        each for each in scene.others() if not each.dead and (each.hidden or not each.stands_with(scene.actor))
    ]


@action(
    "sense", "Use a spell's sense", group=talent.MAGIC, offered=lambda _, who: senses(who), topic="detection"
)
def sense(scene: Scene) -> None:
    titles = {key: str(each.details["title"]) for key, each in senses(scene.actor).items()}
    key = scene.ask.one("sense", "Sense", titles)
    scene.declare(f"{scene.actor.name} uses {titles[key]}", costs.actions(minors=1))
    scene.schedule("detect", scene.actor, sense=key)


@action("detect", "A sense reaches out", by=By.QUEUE, topic="detection")
def detect(scene: Scene) -> None:
    world, bearer = scene.world, scene.actor
    if held := senses(bearer).get(scene.ask.fixed("sense")):
        title, finds = str(held.details["title"]), str(held.details["finds"])
        scene.declare(f"{bearer.name}'s {title} reaches out", audience=GM_ONLY)
        sought = [each for each in strangers(scene) if SOUGHT[finds](world, bearer, each)]
        offer(scene, title, {each.id: net for each in sought if (net := _net_hits(scene, held, each))}, finds)


def _net_hits(scene: Scene, held: Effect, who: Character) -> int:
    """None at all against someone who is beyond Magic plus those net hits, in metres."""
    world, bearer, net = scene.world, scene.actor, held.level
    here, there = positions.place_of(world, bearer), positions.place_of(world, who)
    beyond_magic = (dist(here, there) if here and there else 0) - afflictions.number(held, "base")
    if beyond_magic <= net and (names := str(held.details.get("resisted_by", "")).split()):
        pool = resistance(world, who, bearer, *names, barrier=barriers.between(bearer, who, barriers.MANA))
        net -= rolling.roll(scene, pool, secret=True).successes
    return net if net > 0 and beyond_magic <= net else 0


def offer(scene: Scene, title: str, found: Mapping[str, int], finds: str = "") -> None:
    """`found` has net hits by id. The GM is asked even if it is empty, or the wait would give an answer."""
    told = found if scene.actor.npc else _vetted(scene, title, found)
    if told is not None:
        written = ",".join(f"{key}:{net}" for key, net in told.items())
        scene.schedule("findings", scene.actor, title=title, found=written, finds=finds)


def _vetted(scene: Scene, title: str, found: Mapping[str, int]) -> Mapping[str, int] | None:
    everyone, seer = scene.world.characters, scene.actor.name
    seen = {key: net for key, net in found.items() if not everyone[key].hidden}
    names = {
        key: f"{everyone[key].name} ({'hidden, ' * (key not in seen)}{counted(net, 'net hit')})"
        for key, net in found.items()
    }
    options = {"seen": f"Tell {seer}"}
    if seen != found:
        options = {"all": f"Tell {seer} all", "seen": "Leave out the hidden"}
    options |= {"pick": "Let me pick"} if len(found) > 1 else {}
    choice = scene.choose(
        None, f"{title} finds {listed(names.values())}.", options | {"mine": "I will tell it myself"}, "seen"
    )
    if choice != "pick":
        return {"all": found, "seen": seen}.get(choice)
    yes_or_no = {"yes": "Yes", "no": "No"}
    return {
        key: net
        for key, net in found.items()
        if scene.choose(None, f"Tell {seer} of {names[key]}?", yes_or_no, "no") == "yes"
    }


@action("findings", "What a sense finds", by=By.QUEUE, topic="detection")
def findings(scene: Scene) -> None:
    world, seer, sent = scene.world, scene.actor, scene.ask.fixed
    written = (each.split(":") for each in sent("found").split(",") if each)
    found = [(world.characters[key], int(net)) for key, net in written if key in world.characters]
    of_magic, audience = sent("finds") == "magic", player_of(seer)
    scene.declare(f"{seer.name}: {sent('title')}", audience=audience)
    verdict, tone = (f"Senses {len(found)}", Tone.GOOD) if found else ("Senses nothing", Tone.PLAIN)
    scene.say(f"It finds {len(found) or 'nothing'}.", audience=audience, verdict=verdict, tone=tone)
    for who, net in found:
        nameless = who.hidden and not seer.npc
        name, facts = "Something" if nameless else who.name, ", ".join(_facts(world, seer, who, net, of_magic))
        news = f"{name}: {facts}." if facts else f"{name} is there."
        scene.say(news, seer, None if nameless else who, audience=audience)


def _facts(world: World, seer: Character, who: Character, net: int, of_magic: bool) -> Iterator[str]:
    if net >= KIND:
        kind = world.settings.metatypes[who.build.metatype].name.lower()
        yield "a spirit" if talent.is_spirit(who) else "a machine" if who.machine else kind
    if net >= PARTICULARS:
        if (here := positions.place_of(world, seer)) and (there := positions.place_of(world, who)):
            point = round(atan2(there.y - here.y, there.x - here.x) / tau * len(COMPASS))
            yield f"{dist(here, there):.0f} m to the {COMPASS[point]}"
        if of_magic:
            yield from _magic_on(who)
        else:
            yield "down" if stats.is_out(world, who) else "hurt" if marked(who.monitor) else "unhurt"
    if net >= WORKINGS:
        yield "hostile" if who.opposes(seer) else "not hostile"
        if talent.magic(world, who) and not who.build.force:
            yield "Awakened"
