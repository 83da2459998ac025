"""How the Matrix joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    Adjourned,
    NodesCleared,
    TimePassed,
    TurnBegan,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.sr6.core.events import RoundEnded, Sneaked, StatusSet
from shadowtable.rulesets.sr6.matrix import (
    conditioning,
    cures,
    devices,
    ic,
    intrusion,
    moves,
    nodes,
    passing,
    paydata,
    presence,
    repairs,
    resonance,
    sheet,
    sprites,
    tactics,
)
from shadowtable.rulesets.sr6.state import Character, World

_MODULES = (intrusion, presence, resonance, sprites, nodes, paydata, ic, repairs, cures, devices, conditioning)
CHAPTER = Chapter[World, Character](
    Actions.of(*(module.action for module in _MODULES)).from_afar(),
    listeners=[
        on(NodesCleared, nodes.cleared),
        on(StatusSet, devices.infect),
        on_character(TurnBegan, devices.call_home),
        on_character(TurnBegan, passing.turn_begins),
        on_character(Sneaked, conditioning.tempt_to_tell),
        on_any(RoundEnded, passing.round_ends),
        on(TimePassed, passing.time_passes),
        on_any(Adjourned, passing.adjourn),
    ],
    leading=moves.leading,
    moves=moves.moves,
    against=moves.against,
    sheet=sheet.sheet,
    board=sheet.board,
    nodes=nodes.names,
    tactic=tactics.tactic,
    attacks=moves.attacks,
)
