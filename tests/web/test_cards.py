import re

from shadowtable.campaign.faces import faces
from shadowtable.campaign.log import Entry
from shadowtable.engine.actions.scene import Line
from shadowtable.engine.model.seats import EVERYONE
from shadowtable.web.cards import leads, log_entry
from tests.support.table import Table

FACES = faces(Table().world)


def befell(who, verdict):
    return Line(f"{verdict}.", EVERYONE, (who,), verdict)


def test_a_verdict_names_whom_it_befell_when_the_title_does_not():
    entry = Entry("e", "d", "Round 2 ends", lines=(befell("sue", "Takes 1 physical"),))
    assert re.search(r'class="name">Samurai Sue</span><strong>Takes', log_entry(entry, False, FACES))


def test_no_card_leads_with_a_nameless_verdict_on_one_who_has_left():
    entry = Entry("e", "d", "Time passes", lines=(befell("spirit", "Gone"), befell("sue", "Healed")))
    assert [each.verdict for each in leads(entry, FACES)] == ["Healed"]


def test_an_attack_keeps_its_verdict_when_its_target_has_left():
    entry = Entry("e", "d", "Sue shoots a spirit", lines=(befell("spirit", "Hit: 9 physical"),), by="sue")
    assert [each.verdict for each in leads(entry, FACES)] == ["Hit: 9 physical"]


def test_a_roll_that_only_one_player_and_the_gm_see_is_marked():
    private, public = (
        log_entry(Entry("e", "d", "Sue rolls", each), False, FACES) for each in ("sue", EVERYONE)
    )
    assert ("private" in private, "private" in public) == (True, False)


def test_a_sequel_says_each_thing_once():
    lines = tuple(befell("sue", each) for each in ("On the mend", "Down to Light", "On the mend"))
    assert [each.sequel for each in leads(Entry("e", "d", "Time passes", lines=lines), FACES)] == [
        "Down to Light"
    ]
