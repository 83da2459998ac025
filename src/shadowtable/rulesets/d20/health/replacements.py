"""Cloned and artificial parts, which make good a lasting injury."""

from shadowtable.engine.actions.events import Bought
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.rulesets.d20.state import Scene


def fitted(scene: Scene, bought: Bought) -> None:
    """One part mends one injury: the gravest that it can."""
    who, part = scene.now.characters[bought.who], scene.now.settings.row(bought.pick)
    replaces = part.replaces if bought.pick.table == "implants" else ()
    if injury := next(filter(None, map(who.effect, replaces)), None):
        scene.lift(who, injury.key)
        audience = GM_ONLY if injury.secret else EVERYONE
        scene.say(
            f"Surgery makes good {who.name}\u2019s {injury.name.lower()}.",
            who,
            audience=audience,
            verdict="Made whole",
            tone=Tone.GOOD,
        )
