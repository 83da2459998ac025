"""IC and personas in one line."""

from shadowtable.engine.system.widgets import Glance, Track
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.matrix import grid
from shadowtable.rulesets.sr2.matrix.state import PERSONA
from shadowtable.rulesets.sr2.settings import BOXES
from shadowtable.rulesets.sr2.state import Character, World


def track(who: Character) -> Track:
    return Track(PERSONA, "Matrix", who.persona.boxes, BOXES)


def of_ic(world: World, ice: Character) -> Glance:
    persona = ice.persona
    return Glance(
        f"{grid.kind_of(world, ice).name} {grid.rating(world, ice)}, in {grid.here(world, ice).name}",
        "Crashed" if ice.dead else "Dormant" if persona.dormant else "Tracing" if persona.tracing else "",
        out=stats.is_out(ice),
        passive=persona.dormant,
        tracks=(track(ice),),
        penalty=f"+{grid.hurt(ice)} TN" if persona.boxes else "",
        dead=ice.dead,
    )
