"""One run of an action, from the top to its end or to the first answer that is missing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from shadowtable.campaign.log import Card, Entry, Need, Prompt
from shadowtable.campaign.state import Declaration, Paused
from shadowtable.engine.actions import Action
from shadowtable.engine.forms import Form
from shadowtable.engine.requests import Waiting
from shadowtable.engine.ruleset import Boost, Ruleset
from shadowtable.engine.scene import Line, Scene
from shadowtable.engine.seats import EVERYONE, GM_ONLY, Seat, numbers_audience, player_of
from shadowtable.engine.tape import Answer, ChoiceRequest, Request, RollRequest, Tape
from shadowtable.engine.world import Character, World


class Run:
    def __init__(
        self,
        ruleset: Ruleset[Any, Any],
        action: Action,
        declaration: Declaration,
        world: World,
        rng: Random,
        paused: Paused[Any] | None = None,
    ) -> None:
        self.action, self.declaration, self.rng = action, declaration, rng
        self.tape = Tape(paused.answers if paused else {}, self._unasked)
        form = Form(Seat(declaration.seat), declaration.values, showing=False)
        then = paused.then if paused else world
        self.scene: Scene[Any, Any] = Scene(
            declaration.id, ruleset, then, world, declaration.actor, form, self.tape, world if paused else None
        )
        try:
            action.perform(self.scene)
            self.waiting = False
        except Waiting:
            self.waiting = True
        self.preamble = paused.preamble if paused else tuple(self.scene.cost_lines)

    @property
    def world(self) -> Any:
        """Effects land only when the action has run to its end."""
        return self.scene.paid if self.waiting else self.scene.now

    def paused(self) -> Paused[Any]:
        prompts = tuple(self._prompt(request) for request in self.tape.requests if self.tape.waits_on(request))
        declaration = replace(self.declaration, values=self.scene.ask.values)
        return Paused(
            declaration, self.scene.world.for_keeping(), self.entry(), prompts, self.tape.answers, self.preamble
        )

    def entry(self) -> Entry:
        said = (*self.preamble, *(() if self.waiting else self.scene.lines))
        lines = tuple(Line(line.text) if self._names_the_hidden(line.text) else line for line in said)
        declared, cards = self.declaration, tuple(self._cards())
        return Entry(
            declared.id,
            declared.deed,
            self.scene.title,
            self.audience,
            cards,
            lines,
            self.action.topic,
            self.world.clock,
        )

    @property
    def audience(self) -> str:
        scene = self.scene
        if scene.seat.gm and self._names_the_hidden(scene.title):
            return GM_ONLY
        return scene.audience

    def boosts(self, request: RollRequest, used: Sequence[str] = ()) -> Mapping[str, Boost]:
        """What the roller can still afford, on the world as it is by now."""
        who, world = request.roller.who, self.scene.paid
        if who is None or world is None or who.id not in world.characters:
            return {}
        offers = self.scene.ruleset.boosts(world, world.characters[who.id], request.roller, request.dice)
        return {boost.key: boost for boost in offers if boost.key not in used and boost.after in ("", *used)}

    def throw(self, request: RollRequest, *, keep: bool) -> Answer:
        faces, who = request.dice.throw(self.rng), request.roller.who
        kept = keep or who is None or who.keeps_rolls or not self.boosts(request)
        return Answer(request.dice.count(faces), faces, kept=kept)

    def _unasked(self, request: Request) -> Answer | None:
        """The answers that nobody is prompted for."""
        declared, world = self.declaration, self.scene.now
        who = request.question.who if isinstance(request, ChoiceRequest) else request.roller.who
        acting = who is not None and who.id == (declared.actor or declared.seat) and not declared.queued
        by_itself = (who is None or who.npc) and not world.asks_gm
        if isinstance(request, ChoiceRequest):
            return Answer(choice=request.question.default) if who and by_itself and not acting else None
        if request.roller.unasked:
            return self.throw(request, keep=True)
        if declared.throw == "hand" and (acting or not declared.actor):
            return None
        if request.roller.secret or (self.audience == GM_ONLY and who and not who.npc):
            return self.throw(request, keep=True)
        if acting or (who is None and not declared.queued):
            return self.throw(request, keep=declared.throw == "keep")
        return self.throw(request, keep=True) if by_itself else None

    def _answered_by(self, who: Character | None) -> str:
        player = player_of(who) if who else GM_ONLY
        return player if self.audience in (EVERYONE, player) else GM_ONLY

    def _prompt(self, request: Request) -> Prompt:
        if isinstance(request, ChoiceRequest):
            asked = request.question
            name, audience = _name(asked.who), self._answered_by(asked.who)
            return Prompt(
                request.key,
                Need.CHOICE,
                name,
                asked.title,
                audience,
                options=asked.options,
                default=asked.default,
            )
        roller, answer = request.roller, self.tape.answers.get(request.key)
        return Prompt(
            request.key,
            Need.KEEP if answer else Need.ROLL,
            _name(roller.who),
            roller.title,
            GM_ONLY if roller.secret else self._answered_by(roller.who),
            str(request.dice),
            request.dice.unit,
            roller.numbers,
            {key: boost.label for key, boost in self.boosts(request, answer.boosts if answer else ()).items()},
        )

    def _cards(self) -> Iterator[Card]:
        for request in self.tape.requests:
            if isinstance(request, RollRequest) and (answer := self.tape.answers.get(request.key)):
                roller, dice = request.roller, request.dice
                unseen = roller.secret or (roller.who is not None and self._hidden(roller.who))
                yield Card(
                    request.key,
                    _name(roller.who),
                    roller.title,
                    answer.count,
                    dice.unit,
                    dice.drawn(answer.faces),
                    roller.numbers,
                    roller.verdict(answer.count) if roller.verdict else "",
                    dice.remark(answer.faces) if answer.faces else "",
                    (*(["Rolled by hand"] if answer.by_hand else []), *answer.notes),
                    roller.topic,
                    audience=GM_ONLY if unseen else EVERYONE,
                    numbers_for=numbers_audience(roller.who) if roller.who else EVERYONE,
                )

    def _hidden(self, character: Character) -> bool:
        return bool(self.scene.now.characters.get(character.id, character).hidden)

    def _names_the_hidden(self, text: str) -> bool:
        """No rule has to remember who is hidden: whatever names them goes to the GM alone."""
        everyone = {**self.scene.world.characters, **self.scene.now.characters}.values()
        hidden = {each.name for each in everyone if each.hidden}
        if not any(name in text for name in hidden):
            return False
        longest_first = sorted((each.name for each in everyone), key=len, reverse=True)
        return not hidden.isdisjoint(
            re.findall(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)", text)
        )


def _name(who: Character | None) -> str:
    return who.name if who else "GM"
