"""The results as Markdown tables."""

from collections.abc import Iterable, Mapping

from benchmarks import jobs, players

#: Seconds by job, for each database and game.
Results = Mapping[tuple[str, str], jobs.Measured]

#: How many times faster than the reference each job should be.
TARGETS = {
    jobs.VERDICT: 100,
    **dict.fromkeys(jobs.CONTENT_VERDICTS.values(), 100),
    jobs.ROOMS_LIST: 2,
    jobs.OBJECTS_LIST: 2,
    jobs.CONFIG_LIST: 2,
    jobs.OBJECT_FORM: 5,
    jobs.PLAYER_PAGE: 20,
    **dict.fromkeys(players.JOBS, 10),
    **dict.fromkeys((jobs.ITEMS_LIST, jobs.SKILLS_LIST, jobs.CLASSES_LIST), 1),
    **dict.fromkeys((jobs.ITEM_FORM, jobs.SKILL_FORM, jobs.CLASS_FORM), 1),
    jobs.POLL: 2,
    jobs.LINT: 5,
    jobs.PULL: 1 / 3,
}
#: The stock admin lists whole tables in these forms, so their targets are for the large game.
LARGE_ONLY = {jobs.OBJECT_FORM, jobs.PLAYER_PAGE, *players.JOBS}


def _time(job: str, seconds: float) -> str:
    if job == jobs.POLL:
        return f"{1 / seconds:.0f}/s"
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def _table(head: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])


def _databases(results: Results) -> list[str]:
    return list(dict.fromkeys(database for database, _ in results))


def against_reference(results: Results, reference: Mapping[str, Mapping[str, float]]) -> str:
    def cell(job: str, theirs: float, ours: float) -> str:
        met = "" if theirs / ours >= TARGETS[job] else ", not met"
        return f"{_time(job, ours)} (**{theirs / ours:.3g}×**{met})"

    rows = (
        [job, game, _time(job, times[job]), f"{target:.2g}×" if target < 1 else f"{target}×"]
        + [cell(job, times[job], results[db, game].seconds[job]) for db in _databases(results)]
        for job, target in TARGETS.items()
        for game, times in reference.items()
        if job in times and (game == "large" or job not in LARGE_ONLY)
        if all(job in measured.seconds for measured in results.values())  # Some take --mysql.
    )
    return _table(["Job", "Game", "Reference", "Target", *_databases(results)], rows)


def growth(results: Results) -> str:
    def cells(job: str, database: str) -> list[str]:
        small, large = (results[database, game] for game in ("small", "large"))
        memory = f", {large.peak_mb[job]:.0f} MB" if job in large.peak_mb else ""
        ratio = large.seconds[job] / small.seconds[job]
        return [
            _time(job, small.seconds[job]),
            _time(job, large.seconds[job]) + memory,
            f"{ratio:.1f}×",
        ]

    head = [name for db in _databases(results) for name in (f"{db}, small", "large", "growth")]
    rows = (
        [job, *(cell for db in _databases(results) for cell in cells(job, db))]
        for job in next(iter(results.values())).seconds
    )
    return _table(["Job", *head], rows)
