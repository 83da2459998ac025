"""The Overwatch Score. It is a secret effect, so that only the GM and a Baby Monitor show it."""

from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.rulesets.sr6.health import afflictions
from shadowtable.rulesets.sr6.matrix import persona
from shadowtable.rulesets.sr6.matrix.state import ADMIN, USER
from shadowtable.rulesets.sr6.state import Character, Scene

KEY, CONVERGENCE = "overwatch", "convergence"
EACH_ROUND = {USER: 1, ADMIN: 3}


def on_device(character: Character, device: str) -> int:
    """What a Cybervirus has added. That of a secret one is kept with the virus, and so is as secret."""
    virus = character.effect(f"cybervirus:{device}")
    return character.device(device).overwatch + (afflictions.number(virus, "overwatch") if virus else 0)


def score(who: Character) -> int:
    earned, keys = who.effect(KEY), {pick.key for pick in who.build.picked("devices")}
    return (earned.level if earned else 0) + sum(on_device(who, key) for key in keys if who.device(key).online)


def change(scene: Scene, who: Character, by: int) -> None:
    """With 0, it only shows or hides the score as their programs now say."""
    now = scene.current(who)
    earned = now.effect(KEY)
    level = max(0, min(scene.now.settings.convergence, (earned.level if earned else 0) + by))
    scene.lift(who, KEY)
    if level:
        effect, secret = Effect(KEY, "", level=level), "baby-monitor" not in persona.running(scene.now, now)
        name = f"Overwatch {score(now.under(effect))}"
        doing = f"convergence at {scene.now.settings.convergence}"
        scene.affect(who, Effect(KEY, name, level=level, secret=secret, doing=doing))
    total = score(scene.current(who))
    if by:
        scene.say(f"{who.name}'s Overwatch Score is {total}.", who, audience=GM_ONLY)
    if by >= 0 and total >= scene.now.settings.convergence:
        scene.schedule(CONVERGENCE, who)


def hold(scene: Scene, who: Character, rounds: int = 1) -> None:
    """What the access that they hold adds."""
    now = scene.current(who)
    veiled = {each.details.get("veils") for each in now.effects}
    rate = sum(
        EACH_ROUND[held.level] for key, held in now.persona.access.items() if held.watched and key not in veiled
    )
    if rate and rounds:
        change(scene, who, rate * rounds)
