"""A roll typed in dice notation."""

from fractions import Fraction
from math import ceil

from shadowtable.dice.notation import Notation, parse
from shadowtable.dice.roll import chances_of
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience, numbers_audience
from shadowtable.engine.model.world import Character
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import InputError

action = Actions()
MOST_CHANCES = 8


@action("roll", "Roll", by=By.ANYONE)
def roll(scene: TableScene) -> None:
    typed = parse(scene.ask.text("text", "The roll", required=True), scene.ruleset.dice.plain_test)
    secret = (scene.seat.gm and scene.ask.switch("secret", "In secret")) or typed.secret
    who = scene.actor if scene.actor_id else None
    if who is None and scene.seat.character:
        who = scene.character(scene.seat.character)
    # An NPC's card is public, and the reading would give its pool away.
    closed = bool(who and who.npc)
    roller = Roller(
        who, "Roll" if closed else typed.reading_of_one, tags=frozenset([TEST] * typed.bare), in_the_open=True
    )
    try:
        scene.ask.forecast(lambda: _forecast(roller, typed), [])
    except InputError as error:
        scene.ask.note(f"Read as {typed.reading}. {error}")
    hearer = _ask_hearer(scene) if scene.seat.gm and not (who or secret) else None
    if hearer:
        title, audience = f"The GM whispers a roll to {hearer.name}", Audience(hearer.id)
    else:
        title = f"{who.name if who else 'The GM'} rolls"
        audience = Audience(scene.seat.character or GM_ONLY) if secret else EVERYONE
    scene.declare(
        f"{title}: {typed.comment}" if typed.comment else title, about=[who, hearer], audience=audience
    )
    counts = scene.each(range(typed.times), lambda _: str(scene.roll(roller, typed.roll)))
    if closed or typed.times > 1 or typed.secret:
        scene.say(
            f"Read as {typed.reading}: {listed(counts)}.",
            who,
            audience=numbers_audience(who) if who else EVERYONE,
            verdict=", ".join(counts) if typed.times > 1 else "",
        )


def _ask_hearer(scene: TableScene) -> Character | None:
    with scene.ask.folded("Whisper it"):
        key = scene.ask.one("to", "To", {"": "Everyone"} | {each.id: each.name for each in scene.party()})
    return scene.character(key) if key else None


def _forecast(roller: Roller, typed: Notation) -> Forecast:
    """The chance of at least each count, at even steps through those that are neither sure nor freakish."""
    at_least, left = {}, Fraction(1)
    for count, chance in chances_of(typed.roll).items():
        if Fraction(1, 100) <= left <= Fraction(99, 100):
            at_least[f"{count}+"] = left
        left -= chance
    step = ceil(len(at_least) / MOST_CHANCES) or 1
    summary = f"{typed.times} × {typed.roll}" if typed.times > 1 else str(typed.roll)
    return Forecast(roller, typed.roll, summary, dict(list(at_least.items())[::step]))
