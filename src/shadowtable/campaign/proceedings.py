"""The game while one command is working on it: actions start, wait, go on and set others off."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from random import Random
from typing import Any

from shadowtable.campaign import backlog, fog, tokens
from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.actions.fights import OWE_TURN, joining, without_an_empty_fight
from shadowtable.campaign.actions.leaving import FOUND_GONE
from shadowtable.campaign.actions.time import TIME_PASSES
from shadowtable.campaign.game import Declaration, Game, Paused
from shadowtable.campaign.log import Entry, Need, narrowed, told_together
from shadowtable.campaign.permission import turn_is_passing
from shadowtable.campaign.recall import Recall
from shadowtable.campaign.records import Played, Record
from shadowtable.campaign.run import Run
from shadowtable.engine.actions import area_forms, unseen_turns
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.actions.ledger import entered
from shadowtable.engine.actions.scene import Line
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.model import glimpses, names
from shadowtable.engine.model.faculties import Faculty, in_the_way
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Seat
from shadowtable.engine.model.world import Booking, Due
from shadowtable.engine.system.parts import Boost
from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset

MAX_FOLLOW_UPS = 5000
NOTHING_RECALLED = Recall()


def new_id(rng: Random) -> str:
    # Random, so that a gap in the ids never betrays a secret action.
    return f"{rng.getrandbits(40):010x}"


class Proceedings:
    def __init__(
        self, system: str, game: Game[Any], record: Record, rng: Random, recall: Recall = NOTHING_RECALLED
    ) -> None:
        self.ruleset, self.actions, self.rng, self.recall = ruleset(system), actions_of(system), rng, recall
        self.world, self.paused = game.world, dict(game.paused)
        self._house_rules = {key: game.house_rules_of(key) for key in game.paused}
        self.entries: list[Entry] = []
        self.runs: list[Run] = []
        self._record, self._played = record, list[Played]()
        self._follow_ups: Counter[tuple[str, str]] = Counter()
        self._latecomers = backlog.latecomers(game.world, game.paused.values())
        self._late = self._mixed = False  # What is starting is one of those, or anything so far has been.

    @property
    def game(self) -> Game[Any]:
        return Game(self.world, self.paused).waiting_under(self._house_rules.__getitem__)

    @property
    def record(self) -> Record:
        """All but the patches."""
        return replace(self._record, entries=tuple(self.entries), played=tuple(self._played))

    def start(self, declaration: Declaration, action: Action | None = None) -> None:
        """`action` is one that the server has prepared, and that cannot be played again."""
        run = self._play(action or self.actions[declaration.action], declaration, None)
        if run.scene.drops_waiting:
            for key in [key for key in self.paused if key != declaration.id]:
                self.cancel(key)

    def take_up(self, paused: Paused[Any]) -> None:
        """This command continues the deed of a waiting action."""
        self._record = replace(self._record, deed=paused.declaration.deed, opens=False)

    def peek(self, paused: Paused[Any]) -> Run:
        """A run of a waiting action that lands nothing."""
        action = self.actions[paused.declaration.action]
        return Run(
            self.ruleset, action, paused.declaration, self.world, self.rng, self._whole(paused), self.recall
        )

    def go_on(self, paused: Paused[Any], answers: Mapping[str, Answer]) -> None:
        declaration, before = paused.declaration, paused.answers
        action = self.actions[declaration.action]
        if declaration.version != action.version:
            notice = Line(
                "This rule changed in an update of Shadowtable, so the action starts again.", EVERYONE
            )
            paused = replace(paused, answers={}, preamble=(*paused.preamble, notice))
            declaration, before = replace(declaration, version=action.version), {}
        elif answers:
            paused = replace(paused, answers={**before, **answers})
            so_far = self._record.answered or (declaration.id,)
            self._record = replace(self._record, answered=(*so_far, *answers))
        self._play(action, declaration, paused, before)

    def pay_for(self, boost: Boost, who: str) -> None:
        """Karma that a boost takes is booked, so that the ledger still explains the balance."""
        world = self.world
        payer = boost.pay(world.characters[who])
        if karma := payer.karma - world.characters[who].karma:
            world = entered(world, Booking(who, world.clock, boost.note, karma))
        self.world = replace(world, characters={**world.characters, who: payer})

    def cancel(self, key: str) -> None:
        entry = self.paused.pop(key).entry
        title, cards = f"Cancelled: {entry.title}", tuple(replace(each, run="") for each in entry.cards)
        cancelled = replace(entry, id=new_id(self.rng), deed=self._record.deed, title=title, cards=cards)
        self.entries.append(narrowed(cancelled) if entry.veiled else cancelled)
        if not self._record.title:
            self._record = replace(self._record, title=title, audience=cancelled.title_audience, cancels=key)
        self.world = without_an_empty_fight(self.world)

    def follow_up(self) -> None:
        """Start what has fallen due, in order. While one of those waits, so do the rest.

        The unseen whom an area has caught wait for nothing, as it strikes them when it strikes the others.
        """
        for _ in range(MAX_FOLLOW_UPS):
            if helpless := next(filter(self._asks_the_helpless, self.paused.values()), None):
                self.go_on(helpless, {})
            elif strays := next((x for x in self.world.queue if area_forms.is_for_strays(x.values)), None):
                self.world = replace(self.world, queue=tuple(x for x in self.world.queue if x is not strays))
                self._start_due(strays)
            elif any(map(self._holds_the_queue, self.paused.values())):
                return
            elif (queue := self.world.queue) and queue[0].at <= self.world.clock:
                self.world = self.world.after_the_first_due()
                self._start_due(queue[0])
            elif not turn_is_passing(self.paused.values()) and unseen_turns.to_be_owed(
                self.ruleset, self.world
            ):
                self._start_due(Due(self.world.clock, OWE_TURN))
            else:
                return
        raise InputError("Too much would happen at once. Pass the time in shorter steps.")

    def _holds_the_queue(self, paused: Paused[Any]) -> bool:
        """A secret question for the GM holds up only the clock, as players would notice any other wait."""
        aside = paused.entry.audience == GM_ONLY and all(each.need is Need.CHOICE for each in paused.prompts)
        aside |= area_forms.is_for_strays(paused.declaration.values)
        time_passes = any(due.action == TIME_PASSES for due in self.world.queue)
        return paused.declaration.queued and (time_passes or not aside)

    def _asks_the_helpless(self, paused: Paused[Any]) -> bool:
        return any(
            in_the_way(self.ruleset.health.hindrances(self.world, who), Faculty(prompt.needs))
            for prompt in paused.prompts
            if prompt.key not in paused.answers and (who := self.world.characters.get(prompt.who))
        )

    def _start_due(self, due: Due) -> None:
        self._late = due in self._latecomers
        self._mixed |= self._late
        # Its id is the same when the command is played again, and does not count the secret ones before it.
        self._follow_ups[due.action, due.actor] += 1
        which = f"{self._record.id} {due.action} {due.actor} {self._follow_ups[due.action, due.actor]}"
        key, version = sha256(which.encode()).hexdigest()[:10], self.actions[due.action].version
        self.start(Declaration(key, self._record.deed, due.action, version, due.actor, due.values, queued=True))

    def _play(
        self,
        action: Action,
        declaration: Declaration,
        paused: Paused[Any] | None,
        answered_before: Mapping[str, Answer] = {},
    ) -> Run:
        run, world = self._run(action, declaration, paused, self.recall)
        known_as: dict[str, str] = {}
        if met := names.on_meeting(world):
            # It is played again with the same dice, to tell it all under the names that players will know.
            known_as = {key: each.name for key, each in self.world.characters.items() if key in met}
            self._introduce(met)
            paused = paused and replace(paused, then=names.introduced(paused.then, met))
            same_dice = Recall.of([Played(declaration, run.tape.answers)], replaying=self.recall.replaying)
            run, world = self._run(action, declaration, paused, same_dice)
        if known_as or world.characters is not self.world.characters:
            named = names.making_way(names.introduced(world, names.on_meeting(world)))
            if named is not world:
                known = (each for each in world.characters.values() if each.id in self.world.characters)
                known_as = {each.id: each.name for each in known} | known_as
            if known_as and (changes := names.renamed(known_as, named)):
                run.preamble = (
                    *run.preamble,
                    Line(names.renumbering(changes.values()), GM_ONLY, tuple(changes)),
                )
            world = joining(self.ruleset, self.world, named)
        world = tokens.following(self.ruleset.combat.footing, self.world, world)
        world = glimpses.keeping(self.world, world, run.in_touch, declaration.actor)
        for key in glimpses.found_gone(self.world, world):
            world = world.with_due(Due(world.clock, FOUND_GONE, key))
        self.world = fog.lifting(self.world, world)
        self.runs.append(run)
        answers = run.tape.answers.items()
        new = {key: each for key, each in answers if each != answered_before.get(key) and not each.forfeit}
        if new or (declaration.id == self._record.id and action.key in self.actions):
            self._played.append(Played(run.declared, new))
        self._tell(run)
        return run

    def _run(
        self, action: Action, declaration: Declaration, paused: Paused[Any] | None, recall: Recall
    ) -> tuple[Run, Any]:
        in_turn = action.by in (By.PLAYER, By.ANYONE) and not declaration.queued
        world = unseen_turns.stepping_in(self.world, Seat(declaration.seat)) if in_turn else self.world
        if paused and not unseen_turns.in_one_owed_turn(paused.then, world):
            world = self.world
        waiting = () if paused else list(self.paused.values())
        run = Run(
            self.ruleset, action, declaration, world, self.rng, paused and self._whole(paused), recall, waiting
        )
        return run, unseen_turns.stepping_out(self.world, world, run.world)

    def _whole(self, paused: Paused[Any]) -> Paused[Any]:
        house_rules, layout = self._house_rules[paused.declaration.id], paused.then.map and self.world.layout
        return replace(paused, then=replace(paused.then, house_rules=house_rules, layout=layout))

    def _introduce(self, met: Mapping[str, str]) -> None:
        self.world = names.introduced(self.world, met)
        self.paused = {
            key: replace(each, then=names.introduced(each.then, met)) for key, each in self.paused.items()
        }

    def _tell(self, run: Run) -> None:
        entry, record, declaration = run.entry(), self._record, run.declaration
        if not record.title:
            record = replace(record, title=entry.title, audience=entry.title_audience)
        seen_dice = entry.audience != GM_ONLY and any(card.audience for card in entry.cards)
        self._record = replace(record, dice=True) if seen_dice and not record.dice else record
        if run.waiting:
            self.paused[entry.id] = run.paused(entry)
            self._house_rules[entry.id] = run.scene.world.house_rules
            return
        self.paused.pop(entry.id, None)
        worth_its_title = not (run.action.quiet or declaration.queued)
        if not (worth_its_title or entry.cards or entry.lines):
            return
        alone = entry if worth_its_title and not entry.veiled else narrowed(entry)
        follows = declaration.queued and not (self._late or (self._mixed and entry.cards))
        if not (follows and any(told_together(self.entries, each) for each in (entry, alone))):
            self.entries.append(replace(alone, id=new_id(self.rng)))
