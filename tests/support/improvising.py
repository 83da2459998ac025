"""Seeded play in any system: people press the buttons that they are shown."""

from random import Random

from shadowtable.campaign.commands import Act, Reply
from shadowtable.campaign.preview import preview
from shadowtable.campaign.proceedings import Proceedings
from shadowtable.campaign.records import Record
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM, Seat, in_sight
from shadowtable.errors import InputError

# These change who is at the table, what is secret, or how people roll, which is for a test to decide.
NOT_IMPROVISED = {"remove", "hide", "reveal", "keep-rolls", "reopen-build", "rename", "edit", "add-effect"}


class SameFace(Random):
    """Every die of a command falls alike and every id is the same, so secret rolls do not shift the others."""

    def __init__(self, step):
        super().__init__(step)
        self.face, self.id = self.choice([1, 2, 3, 4, 5, 5, 5]), super().getrandbits(40)

    def randint(self, low, high):
        return min(self.face if high <= 6 else self.face * high // 6, high)

    def getrandbits(self, bits):
        return self.id if bits == 40 else super().getrandbits(bits)


def party(state):
    return [each.id for each in state.world.characters.values() if each.playable]


def likely_buttons(view):
    return [*view.moves, *filter(None, (each.against for each in view.figures))]


def buttons(view):
    """Every button that a seat can reach."""
    played = [figure.id for figure in view.figures if figure.mine]
    menus = [group for key in ("", *played) for group in view.menu(key).values()]
    sections = [*view.board, *(section for key in played for section in view.sheet(key))]
    items = [item.button for section in sections for item in section.items]
    return [*likely_buttons(view), *filter(None, items), *(button for menu in menus for button in menu)]


def improvise(state, rng):
    """A seat and what it sends next. The table may refuse it."""
    for waiting, paused in state.game.paused.items():
        prompt = rng.choice(paused.prompts)
        return Seat(prompt.audience or None), reply_to(state, waiting, prompt, rng)
    fight, everyone = state.world.fight, state.world.characters
    current = everyone.get(fight.current) if fight else None
    seat = GM if fight and (current is None or current.npc) else Seat(rng.choice(party(state)))
    if current and not current.npc and rng.random() < 0.85:
        seat = Seat(current.owner or current.id)
    view = View(state, seat)
    likely = likely_buttons(view)
    if view.end_turn and rng.random() < (0.3 if likely else 0.8):
        choices = [view.end_turn]
    elif likely and rng.random() < 0.7:
        choices = likely
    else:
        choices = [each for each in buttons(view) if each.actor and each.action not in NOT_IMPROVISED]
    button = rng.choice(choices)
    return seat, filled_in(state, seat, button, rng)


def filled_in(state, seat, button, rng):
    """With one of its choices changed, unless the button does it at once."""
    act = Act(
        action=button.action, actor=button.actor, values=button.values, throw=rng.choice(["roll", "keep"])
    )
    if button.at_once:
        return act
    try:
        choices = [
            each for each in preview(state, seat, act).form.fields if each.kind == "one" and each.options
        ]
        if choices:
            field = rng.choice(choices)
            act = act.model_copy(update={"values": {**act.values, field.name: rng.choice(list(field.options))}})
        return act.model_copy(update={"values": preview(state, seat, act).form.values})
    except InputError:
        return act


def reply_to(state, waiting, prompt, rng):
    reply = {"waiting": waiting, "prompt": prompt.key}
    if prompt.need == "choice":
        return Reply(how="choose", option=rng.choice(list(prompt.options)), **reply)
    if prompt.need == "keep":
        option = rng.choice(["", *prompt.options])
        return Reply(how="boost" if option else "keep", option=option, **reply)
    if prompt.by_hand:
        run = Proceedings(state.system, state.game, Record("", ""), rng).peek(state.game.paused[waiting])
        dice = next(each.dice for each in run.tape.requests if each.key == prompt.key)
        return Reply(how="hand", faces=" ".join(map(str, dice.throw(rng))), **reply)
    return Reply(how=rng.choice(["roll", "keep"]), **reply)


def completed(state, seat, act):
    """With its required blanks filled in. None if the form says why it cannot be sent."""
    shown = preview(state, seat, act)
    blank = [each for each in shown.form.fields if each.required and not each.value]
    if blank:
        typed = {each.name: next(iter(each.options), "3") for each in blank}
        act = act.model_copy(update={"values": {**act.values, **typed}})
        shown = preview(state, seat, act)
    return None if shown.problem or shown.form.wants or any(each.error for each in shown.form.fields) else act


def play_on(state, rng, steps=1):
    """Nothing may be refused once it is sent."""
    for _ in range(steps):
        seat, command = improvise(state, rng)
        if isinstance(command, Act):
            command = completed(state, seat, command)
        elif any(command.option in each.barred for each in state.game.paused[command.waiting].prompts):
            command = None
        state = execute(state, seat, command, rng) if command else state
    return state


def standing(ruleset, world, *, npc):
    return [who for who, _ in world.fighters() if who.npc == npc and not ruleset.health.is_out(world, who)]


def is_over(ruleset, world):
    return not (standing(ruleset, world, npc=True) and standing(ruleset, world, npc=False))


def plain_move(ruleset, world):
    """Whoever's turn it is attacks the first foe in sight, as the form opens, until they cannot."""
    if actor := world.characters.get(world.fight.current):
        for foe in in_sight(standing(ruleset, world, npc=not actor.npc)):
            if button := ruleset.against(world, actor, foe):
                return Act(action=button.action, actor=button.actor, values=button.values, throw="hand")
    return Act(action="next-turn", throw="hand")
