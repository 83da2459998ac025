"""Kills the server 100 times at random moments under load, and checks every confirmed command."""

from random import Random
from tempfile import TemporaryDirectory

from tests.support.crashes import crash_under_load
from tests.support.server import Server

KILLS = 100

if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(folder) as server:
        confirmed, logged = crash_under_load(server, KILLS, Random(1))
    lost, doubled = sum(not logged[mark] for mark in confirmed), sum(count > 1 for count in logged.values())
    print(f"{KILLS} kills, {len(confirmed):,} commands confirmed: {lost} lost, {doubled} applied twice")
    raise SystemExit(bool(lost or doubled))
