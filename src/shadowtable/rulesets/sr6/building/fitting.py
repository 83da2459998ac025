"""What is fitted into what, and whether there is room for it."""

from collections.abc import Iterator, Sequence

from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.tables import Fittable, at_level

IN_A_DEVICE = ("electronic_accessory",)
NOT_HOSTS = ("contacts", "knowledge", "qualities", "spells", "powers", "forms", "programs", "ammunition")


def host_of(build: Build, pick: Pick) -> Pick | None:
    """None for what is loose, as it is once its host has been sold."""
    hosts = (each for each in build.picks if each.handle == pick.host and each.table not in NOT_HOSTS)
    return next((each for each in hosts if each != pick), None) if pick.host else None


def address(pick: Pick) -> str:
    """It tells apart two of one name that are in different hosts."""
    return f"{pick.host}/{pick.handle}"


def inside(build: Build, host: Pick) -> list[Pick]:
    handle = host.handle
    return [
        each for each in build.picks if each.host == handle and each != host and host.table not in NOT_HOSTS
    ]


def in_a_machine(build: Build, pick: Pick) -> bool:
    """And so not in its owner's hands. A machine's own weapons are."""
    host = host_of(build, pick)
    holder = host and host_of(build, host)
    return not build.machine and any(each and each.table == "vehicles" for each in (host, holder))


def in_use(settings: Settings, build: Build) -> list[Pick]:
    """The picks whose effects count. A second pair of the same lenses adds nothing."""
    found: dict[object, Pick] = {}
    for place, pick in enumerate(build.picks):
        row = settings.row(pick)
        loose = getattr(row, "needs_host", False) and not host_of(build, pick)
        if loose or not pick.level or in_a_machine(build, pick):
            continue
        once = pick.table in ("gear", "ware", "accessories") and not getattr(row, "repeats", False)
        kind = (row.name.partition(" (")[0], pick.option) if once and not pick.own else place
        if kind not in found or pick.level > found[kind].level:
            found[kind] = pick
    return list(found.values())


def title(settings: Settings, pick: Pick) -> str:
    return pick.name or str(settings.row(pick).name)


def hosts_for(settings: Settings, build: Build, pick: Pick) -> list[Pick]:
    """Those that have a place of its kind, full or not."""
    fits = set(getattr(settings.row(pick), "fits", ()))
    others = (each for each in build.picks if each != pick and each.host != pick.handle) if fits else ()
    return [each for each in others if fits & {*_bays(settings, each), *_mounts(settings, build, each)}]


def is_movable(settings: Settings, build: Build, pick: Pick) -> bool:
    return bool(pick.host or hosts_for(settings, build, pick))


def _bays(settings: Settings, host: Pick) -> Sequence[str]:
    return IN_A_DEVICE if host.table == "devices" else getattr(settings.row(host), "bays", ())


def _mounts(settings: Settings, build: Build, host: Pick) -> list[str]:
    """A vehicle has those of the weapon mounts that are fitted to it, which have none by themselves."""
    if host.table == "gear":
        return []
    added = (each for each in inside(build, host) if each.table == "gear")
    return [
        *getattr(settings.row(host), "mounts", ()),
        *(mount for each in added for mount in settings.row(each).mounts * min(each.count, 20)),
    ]


def crowding(settings: Settings, build: Build, host: Pick) -> str:
    """Why it cannot hold all that is in it, if it cannot."""
    row, bays = settings.row(host), _bays(settings, host)
    held = [(each, part) for each in inside(build, host) if isinstance(part := settings.row(each), Fittable)]
    used = sum(at_level(part.size, each.level, 0) * each.count for each, part in held)
    if used > (room := at_level(getattr(row, "capacity", ()), host.level, used)):
        return Excess(
            f"{title(settings, host)} has Capacity {room}, and would hold {used}.",
            f"capacity {host.handle}",
            used - room,
        )
    mounts = _mounts(settings, build, host)
    mounted = [
        part.fits for _each, part in held if set(part.fits) & set(mounts) and not set(part.fits) & set(bays)
    ]
    return (
        "" if _all_mounted(mounted, mounts) else f"{title(settings, host)} has no free mount for all of that."
    )


def _all_mounted(parts: Sequence[Sequence[str]], mounts: Sequence[str]) -> bool:
    """The choosiest go first, which is enough for mounts as few as these."""
    free = list(mounts)
    for fits in sorted(parts, key=len):
        mount = next((each for each in fits if each in free), None)
        if mount is None:
            return False
        free.remove(mount)
    return True


def faults(settings: Settings, build: Build) -> Iterator[str]:
    ware = [(pick, settings.row(pick)) for pick in build.picked("ware")]
    for place, (pick, row) in enumerate(ware):
        if row.needs_host and not host_of(build, pick):
            yield f"{row.name} must be fitted into another implant."
        for _other, rival in ware[:place]:
            if set(row.sets) & set(rival.sets):
                yield "{} and {} do not go together.".format(*sorted((row.name, rival.name)))
    for host in {pick.host: host for pick in build.picks if (host := host_of(build, pick))}.values():
        if fault := crowding(settings, build, host):
            yield fault
