"""What a spell's form foretells."""

from collections.abc import Sequence

from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.rulesets.x07.core import rolling
from shadowtable.rulesets.x07.core import rules as checks
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.magic import defence, rules
from shadowtable.rulesets.x07.magic.workings import Working
from shadowtable.rulesets.x07.state import Character, Scene


def show(scene: Scene, pool: Pool, working: Working, unwilling: Sequence[Character]) -> None:
    """The pool, and against a single target whose numbers are open, what gets through."""
    scene.ask.forecast(lambda: _forecast(scene, pool, working, unwilling), about=[pool.who])


def _forecast(scene: Scene, pool: Pool, working: Working, unwilling: Sequence[Character]) -> Forecast:
    spell, settings = working.spell, pool.settings
    theirs = defence.opposition(scene.world, scene.actor, spell, unwilling[0]) if len(unwilling) == 1 else None
    if theirs is None or not (scene.seat.reads(unwilling[0]) and scene.seat.reads(theirs.who)):
        return rolling.forecast(pool)
    margins = known_odds(settings, checks.resisted, pool.check, theirs.check)
    forecast = rolling.forecast(pool, **{"Gets through": chance(margins, lambda margin: margin > 0)})
    forecast = replace(forecast, against=unwilling[0].name) if spell.area else forecast
    if not spell.damage:
        return forecast
    soak = working.soak(scene.world, unwilling[0]).check if spell.area else None
    odds = known_odds(settings, rules.strike, spell, working.force, pool.check, theirs.check, soak)
    return replace(forecast, outcomes=odds)
