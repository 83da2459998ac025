"""One table never waits for another, nor a page for a command."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import Client, next_push


@pytest.mark.parametrize("through", ["pages", "api"])
def test_a_command_that_takes_for_ever_holds_up_only_its_own_tables_commands(server, through):
    gm, neighbour = Client.gm(server.gm_link), Client.gm(server.gm_link, "SR6 demo")
    seats = [gm, *map(gm.seat, ("sue", "rikki", "skye", "henry", "rae"))]
    bots = [each.bot() for each in seats]
    assert all(bot.get("view").is_success for bot in bots)

    def roll(number):
        if through == "api":
            return bots[number % 6].post("rolls", json={"text": "6 # queued"})
        return seats[number % 6].act("roll", text="6 # queued")

    with ThreadPoolExecutor(30) as phones:
        with server.holding_the_dice(lambda: phones.submit(roll, 0)) as slow:
            queued = [slow, *(phones.submit(roll, number) for number in range(1, 30))]
            with gm.socket() as own, neighbour.socket() as laptop:
                assert "roster" in next_push(own)["regions"]
                neighbour.act("roll", text="6 # next door").raise_for_status()
                while "next door" not in next_push(laptop)["regions"].get("log", ""):
                    pass
            assert (gm.get().status_code, bots[1].get("view").status_code) == (200, 200)
            gm.restore(gm.get("backup").content).raise_for_status()
            assert not any(each.done() for each in queued)
        assert all(each.result().is_success for each in queued)
    assert gm.get("log.md").text.count("rolls: queued") == 30
