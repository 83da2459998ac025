"""One run of an action, from the top to its end or to the first answer that is missing."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from shadowtable.campaign import arrivals, backlog
from shadowtable.campaign.game import Declaration, Paused
from shadowtable.campaign.log import Card, Entry, Need, Prompt
from shadowtable.campaign.recall import Recall, refitted
from shadowtable.engine.actions.action import Action
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.requests import Roller, Waiting
from shadowtable.engine.actions.scene import Line
from shadowtable.engine.actions.tape import Answer, ChoiceRequest, Request, RollRequest, Tape
from shadowtable.engine.model.positions import out_of_sight
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience, Seat, numbers_audience, player_of
from shadowtable.engine.model.world import Character, World
from shadowtable.engine.system.parts import Boost
from shadowtable.engine.system.system import System, TableScene


class Run:
    def __init__(
        self,
        ruleset: System[Any, Any],
        action: Action,
        declaration: Declaration,
        world: World,
        rng: Random,
        paused: Paused[Any] | None,
        recall: Recall,
        waiting: Sequence[Paused[Any]] = (),
    ) -> None:
        self.action, self.declaration, self.rng, self.recall = action, declaration, rng, recall
        self.tape = Tape(paused.answers if paused else {}, self._unasked)
        form = Form(Seat(declaration.seat), declaration.values, showing=False, lenient=recall.replaying)
        then, paid = (paused.then, world) if paused else (world, None)
        titles = [each.entry.title for each in waiting]
        self.scene = TableScene(
            declaration.id, ruleset, then, declaration.actor, form, self.tape, paid=paid, waiting=titles
        )
        if not declaration.queued:
            backlog.mind(self.scene, action, waiting)
        try:
            action.perform(self.scene)
            self.waiting = False
        except Waiting:
            self.waiting = True
        if not self.waiting and self.scene.now.map:
            arrivals.after_action(self.scene, world)
        self.preamble = paused.preamble if paused else tuple(self.scene.cost_lines)

    @property
    def world(self) -> Any:
        """Effects land only when the action has run to its end."""
        return self.scene.paid if self.waiting else self.scene.now

    @property
    def declared(self) -> Declaration:
        """With the defaults filled in, so that it means the same whenever it is run again."""
        # What the queue has supplied stays, even if the action has yet to read it.
        supplied = self.declaration.values if self.declaration.queued else {}
        return replace(self.declaration, values={**supplied, **self.scene.ask.values})

    def paused(self, entry: Entry) -> Paused[Any]:
        prompts = tuple(self._prompt(request) for request in self.tape.requests if self.tape.waits_on(request))
        then = replace(self.scene.world.without_archives(), house_rules={}, layout=None)
        return Paused(
            self.declared, then, entry, prompts, self.tape.answers, self.preamble, self.scene.ask.area
        )

    def entry(self) -> Entry:
        scene, declared = self.scene, self.declaration
        veiled = scene.felt and self._any_hidden(scene.about)
        said = (*self.preamble, *(() if self.waiting else scene.lines))
        return Entry(
            declared.id,
            declared.deed,
            scene.title,
            self.audience,
            tuple(self._cards(veiled)),
            tuple(self._told(line, veiled) for line in said),
            self.action.topic,
            self.world.clock,
            tuple(filter(None, scene.about)),
            veiled,
            by=next(iter(scene.about), ""),
            calendar=self.world.calendar,
            round=self.world.fight.round if self.world.fight else 0,
        )

    @property
    def audience(self) -> Audience:
        scene = self.scene
        return GM_ONLY if not scene.felt and self._any_hidden(scene.about) else scene.audience

    @property
    def in_touch(self) -> Collection[str]:
        """Those with whom the party deals openly in it, perhaps from afar, as in the Matrix."""
        scene = self.scene
        known = [each for key in scene.about if (each := scene.world.characters.get(key))]
        if all(each.npc for each in known) or scene.audience != EVERYONE or any(x.hidden for x in known):
            return ()
        return scene.about[:1] if scene.ask.area else (*scene.about, *self.declaration.named)

    def boosts(self, request: RollRequest, used: Sequence[str] = ()) -> Mapping[str, Boost]:
        """What the roller can still afford, on the world as it is by now."""
        who, world = request.roller.who, self.scene.paid
        if who is None or world is None or who.id not in world.characters:
            return {}
        offers = self.scene.ruleset.dice.boosts(world, world.characters[who.id], request.roller, request.dice)
        return {boost.key: boost for boost in offers if boost.key not in used and boost.after in ("", *used)}

    def throw(self, request: RollRequest, *, keep: bool) -> Answer:
        faces, who = request.dice.throw(self.rng), request.roller.who
        kept = keep or who is None or who.keeps_rolls or not self.boosts(request)
        return Answer(request.dice.count(faces), faces, kept=kept)

    def _unasked(self, request: Request) -> Answer | None:
        """The answers that nobody is prompted for."""
        declared, who = self.declaration, request.who
        if hindrance := who and self.scene.hindrance(who, request.needs):
            return request.forfeited("" if hindrance.secret else hindrance.state)
        # A change to an earlier roll has altered a request that was answered already.
        earlier = [
            each for each in self.tape.answers.values() if each.slot == request.slot and not each.forfeit
        ]
        if earlier and (same := refitted(earlier[-1], request, self.rng)):
            return same
        acting = who is not None and who.id == (declared.actor or declared.seat) and not declared.queued
        by_itself = (who is None or who.npc) and not self.scene.now.asks_gm
        if isinstance(request, ChoiceRequest):
            return Answer(choice=request.question.default) if who and by_itself and not acting else None
        keep = self._thrown_for_them(request, acting, by_itself)
        if keep is None:
            return None
        return self.recall.thrown(declared.id, request, self.rng) or self.throw(request, keep=keep)

    def _thrown_for_them(self, request: RollRequest, acting: bool, by_itself: bool) -> bool | None:
        """None if someone must be asked to roll, and otherwise whether the roll is kept at once."""
        declared, roller, who = self.declaration, request.roller, request.who
        unawares = roller.secret or (self.audience == GM_ONLY and who is not None and not who.npc)
        if not unawares and (self._throws_real_dice(who) or (acting and declared.throw == "hand")):
            return None
        if roller.unasked:
            return True
        if declared.throw == "hand" and (acting or not declared.actor):
            return None
        if unawares:
            return True
        if acting or (who is None and not declared.queued):
            return declared.throw == "keep"
        return by_itself or None

    def _throws_real_dice(self, who: Character | None) -> bool:
        player = self.scene.now.characters.get(player_of(who)) if who else None
        return bool(player and player.real_dice)

    def _said_by_hand(self, who: Character | None) -> bool:
        declared = self.declaration
        return declared.throw == "hand" and (who is None or who.id == (declared.actor or declared.seat))

    def _answered_by(self, who: Character | None) -> Audience:
        player = player_of(who) if who else GM_ONLY
        return player if self.audience in (EVERYONE, player) else GM_ONLY

    def _prompt(self, request: Request) -> Prompt:
        who, audience = request.who, self._answered_by(request.who)
        prompt = Prompt(request.key, Need.CHOICE, _name(who), request.title, audience)
        if who:
            prompt = replace(prompt, who=who.id, needs=request.needs.value)
        if isinstance(request, ChoiceRequest):
            return replace(prompt, options=request.question.options, default=request.question.default)
        answer = self.tape.answers.get(request.key)
        boosts = self.boosts(request, answer.boosts if answer else ())
        return replace(
            prompt,
            need=Need.KEEP if answer else Need.ROLL,
            audience=GM_ONLY if request.roller.secret else audience,
            dice=f"{request.dice} {request.roller.terms}".rstrip(),
            unit=request.dice.unit,
            numbers=request.roller.numbers,
            options={key: boost.label for key, boost in boosts.items()},
            by_hand=self._throws_real_dice(who) or self._said_by_hand(who),
            barred={
                key: why for key, boost in boosts.items() if answer and (why := boost.bar(request.dice, answer))
            },
        )

    def _cards(self, veiled: bool) -> Iterator[Card]:
        for request in self.tape.requests:
            if isinstance(request, RollRequest) and (answer := self.tape.answers.get(request.key)):
                roller, dice = request.roller, request.dice
                unseen = roller.secret or (self._any_hidden([roller.who.id]) if roller.who else veiled)
                yield Card(
                    request.key,
                    _name(roller.who),
                    roller.title,
                    answer.count,
                    dice.unit,
                    dice.drawn(answer.faces),
                    () if answer.forfeit else roller.numbers,
                    roller.verdict(answer.count) if roller.verdict and not answer.forfeit else "",
                    dice.remark(answer.faces) if answer.faces else "",
                    (*(["Rolled by hand"] if answer.by_hand else []), *answer.notes),
                    roller.topic,
                    audience=GM_ONLY if unseen else EVERYONE,
                    numbers_for=_numbers_for(roller),
                    run=self.declaration.id,
                    who=roller.who.id if roller.who else "",
                )

    def _told(self, line: Line, veiled: bool) -> Line:
        secret = self._any_hidden(line.about) if line.about else veiled
        return line._replace(audience=GM_ONLY) if secret else line

    def _any_hidden(self, subjects: Iterable[str]) -> bool:
        """Going by how they are now, or were if they have left."""
        now, then = self.scene.now.characters, self.scene.world.characters
        return any(
            (each := now.get(key) or then.get(key)) and (each.hidden or self._unwatched(each))
            for key in subjects
        )

    def _unwatched(self, who: Character) -> bool:
        """Whether the party has met them, and they are out of its sight on the map from first to last."""
        now, then = self.scene.now, self.scene.world
        was = then.characters.get(who.id)
        if was is None or was.hidden or not out_of_sight(then, was) or who.id in self.in_touch:
            return False
        return who.id not in now.characters or out_of_sight(now, who)


def _numbers_for(roller: Roller) -> Audience:
    if roller.who:
        return numbers_audience(roller.who)
    return EVERYONE if roller.in_the_open else GM_ONLY


def _name(who: Character | None) -> str:
    return who.name if who else "GM"
