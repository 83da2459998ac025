"""Dice that are with someone, or against them."""

from random import Random

from shadowtable.campaign.commands import Reply
from shadowtable.campaign.proceedings import Proceedings
from shadowtable.campaign.records import Record


class Fated(Random):
    """With luck, each die is the best or the worst of three. A fixed face would explode or tie for ever."""

    def __init__(self, seed, luck):
        super().__init__(seed)
        self.luck = luck

    def randint(self, low, high):
        throw = super().randint
        if not self.luck:
            return throw(low, high)
        return (max if self.luck > 0 else min)(throw(low, high) for _ in range(3))


def fated(state, waiting, prompt, luck):
    """Whoever acts throws real dice, and has the luck. Everyone else has the opposite."""
    reply, paused = {"waiting": waiting, "prompt": prompt.key}, state.game.paused[waiting]
    if prompt.need == "choice":
        # Of what follows, the GM is asked whether the hidden are caught up in it too.
        others = [key for key in prompt.options if key != prompt.default and paused.declaration.queued]
        return Reply(how="choose", option=next(iter(others), prompt.default), **reply)
    if prompt.need == "keep" or prompt.who != paused.declaration.actor:
        return Reply(how="keep", **reply)
    run = Proceedings(state.system, state.game, Record("", ""), Random(0)).peek(paused)
    dice = next(each.dice for each in run.tape.requests if each.key == prompt.key)
    return Reply(how="hand", count=str(dice.span[-1 if luck > 0 else 0]), **reply)
