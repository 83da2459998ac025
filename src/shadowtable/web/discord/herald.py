"""Takes the news to each campaign's channel, on a thread of that campaign's own. No command waits for it."""

import logging
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from django.db import Error, close_old_connections, connection

from shadowtable.store import campaigns, channels
from shadowtable.store.chores import at_every_tick
from shadowtable.store.locks import taking_turns
from shadowtable.web.discord import news, webhook
from shadowtable.web.discord.webhook import Outcome

if TYPE_CHECKING:
    import httpx

LONGEST_WAIT = 60
TROUBLES = {
    Outcome.POSTED: "",
    Outcome.REFUSED: "Discord refused the last message. It takes none in a forum without a thread's id.",
    Outcome.SILENT: "Discord is not answering. Shadowtable keeps trying.",
}


class Herald:
    def __init__(self, discord: str) -> None:
        self._discord = discord
        self._changed: set[str | None] = {None}  # None stands for all campaigns.
        self._under_way: dict[str, Thread] = {}
        self._noting = Lock()
        self._stopping = Event()

    def changed(self, campaign_id: str | None) -> None:
        with self._noting:
            self._changed.add(campaign_id)

    def at_work(self) -> AbstractContextManager[None]:
        """What is not posted by the end is posted after the next start."""
        return at_every_tick("herald", self._work, self._stopping)

    @cached_property
    def _client(self) -> "httpx.Client":
        return webhook.connect(self._discord)

    def _work(self) -> None:
        if self._changed:
            with suppress(Error):  # The changes stay noted for the next tick.
                close_old_connections()
                self._send_out(channels.linked())

    def _send_out(self, linked: set[str]) -> None:
        with self._noting:
            due, self._changed = linked if None in self._changed else linked & self._changed, set()
            for each in due:
                if each in self._under_way and self._under_way[each].is_alive():
                    self._changed.add(each)
                else:
                    self._under_way[each] = Thread(target=self._deliver, args=[each], daemon=True)
                    self._under_way[each].start()

    def _deliver(self, campaign_id: str) -> None:
        try:
            with taking_turns(f"discord {campaign_id}"):  # Every process hears of a change, and one posts it.
                silences = 0
                while (tried := self._try_next(campaign_id)) is not None:
                    outcome, wait = tried
                    silences = silences + 1 if outcome is Outcome.SILENT else 0
                    if self._stopping.wait(min(2**silences // 2, LONGEST_WAIT) or wait):
                        break
        except Error:
            self.changed(campaign_id)
        except Exception:
            logging.exception("Shadowtable could not post to Discord.")
        finally:
            connection.close()

    def _try_next(self, campaign_id: str) -> tuple[Outcome, float] | None:
        """It is worked out for each try, so a handout that has been taken back meanwhile is never posted."""
        campaign, channel = campaigns.in_play(campaign_id), channels.of(campaign_id)
        if not (campaign and channel and channel.webhook and (due := news.next_for(campaign, channel))):
            return None
        if due.message is None:
            channels.update(channel, due.progress)
            return Outcome.POSTED, 0
        outcome, wait = webhook.post(self._client, channel.webhook, due.message)
        trouble = {"trouble": TROUBLES.get(outcome, channel.trouble)}
        if outcome is Outcome.GONE:
            gone = "Discord no longer knows the webhook, so nothing more is posted. Paste a new one."
            channels.update(channel, {"webhook": "", "trouble": gone})
        elif outcome in (Outcome.POSTED, Outcome.REFUSED):
            channels.update(channel, due.progress | trouble)
        elif trouble["trouble"] != channel.trouble:
            channels.update(channel, trouble)
        return outcome, wait
