"""`shadowtable simulate`."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shadowtable.cli.options import as_json_option, read_file
from shadowtable.cli.output import printable
from shadowtable.errors import InputError

if TYPE_CHECKING:
    from shadowtable.simulation.report import Estimate, Report
    from shadowtable.simulation.scenario import Scenario


@click.command()
@click.argument("file", type=Path, required=False)
@click.option("--demo", metavar="SYSTEM", help="A system's demo encounter instead of a file.")
@click.option("--fights", type=click.IntRange(1, 1_000_000), default=1000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option(
    "--workers", type=click.IntRange(1, 64), help="Processes to use. One for each core, if not given."
)
@as_json_option
def simulate(
    file: Path | None, demo: str | None, fights: int, seed: int, workers: int | None, as_json: bool
) -> None:
    """Play an exported encounter many times."""
    from rich.console import Console
    from rich.progress import Progress

    from shadowtable.simulation.report import report
    from shadowtable.simulation.workers import Workers

    scenario, terminal = _scenario(file, demo), Console(stderr=True)
    progress = Progress(console=terminal, transient=True, disable=not terminal.is_terminal)
    with Workers(workers or os.cpu_count() or 1) as pool, progress:
        task = progress.add_task("Fighting", total=fights)
        for tally in pool.tallies(scenario, fights, seed):
            progress.update(task, completed=tally.fights)
    (_print_json if as_json else _print)(report(scenario, tally))


def _scenario(file: Path | None, demo: str | None) -> "Scenario[Any]":
    from shadowtable.simulation import encounter_file
    from shadowtable.simulation.plan import demo_scenario

    if demo is not None and file is None:
        return demo_scenario(demo)
    if file is None or demo is not None:
        raise InputError("Give either a FILE or --demo SYSTEM.")
    return encounter_file.read(read_file(file))


def _print_json(report: "Report") -> None:
    rates = {f"{ending}_rate": estimate.value for ending, estimate in report.endings.items()}
    intervals = {f"{ending}_interval": estimate[1:] for ending, estimate in report.endings.items()}
    fates = [
        {
            "name": fate.name,
            "npc": fate.npc,
            "down_rate": fate.down.value,
            "death_rate": fate.dead.value,
            "damage": fate.damage.value,
        }
        for fate in report.fates
    ]
    print(
        json.dumps(
            {"fights": report.fights, **rates, **intervals, "rounds": report.rounds.value, "characters": fates}
        )
    )


def _print(report: "Report") -> None:
    def share(estimate: "Estimate") -> str:
        return "{:.1%} ({:.1%} to {:.1%})".format(*estimate)

    print(
        f"{report.fights:,} fights, of {report.rounds.value:.1f} rounds on average. Ranges are 95% intervals."
    )
    for ending, estimate in report.endings.items():
        print(f"{ending.capitalize():<8} {share(estimate)}")
    print(f"\n{'':<24} {'Goes down':<26} {'Dies':<26} Damage")
    for fate in report.fates:
        name = printable(fate.name)
        print(f"{name:<24.24} {share(fate.down):<26} {share(fate.dead):<26} {fate.damage.value:.1f}")
    print()
    for side, tactics in report.tactics.items():
        print(f"{side}: {tactics}.")
    print(f"Never used: Edge or Karma, {', '.join(report.unused)}.")
