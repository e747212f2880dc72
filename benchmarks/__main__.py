"""Time the panel's pages, endpoints and commands: `python -m benchmarks --help`."""

import argparse
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks import games, jobs, peer, players, report

GAMES = {"small": games.SMALL, "large": games.LARGE}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--postgres", metavar="URL", help="also run in a scratch database on this server")
    for game in GAMES:
        text = f"http://EMAIL:PASSWORD@HOST:PORT/reldens-admin, a stock admin on the {game} game"
        add(f"--peer-{game}", metavar="URL", help=text)
    add(
        "--mysql",
        metavar="URL",
        help="a Reldens database, whose tables are copied for the jobs that need MySQL",
    )
    add("--restart", metavar="COMMAND", help="starts Reldens, creates room-001 and exits")
    add("--create-rooms", metavar="COMMAND", help="creates every room of the large game and exits")
    return parser.parse_args()


def _reference(game: str, options: argparse.Namespace) -> dict[str, float]:
    url = getattr(options, f"peer_{game}")
    times = peer.measure_admin(url) if url else {}
    if game == "large" and options.restart:
        verdicts = (jobs.VERDICT, *jobs.CONTENT_VERDICTS.values())
        times |= dict.fromkeys(verdicts, peer.time_command(options.restart))
    if game == "large" and options.create_rooms:
        times[jobs.LINT] = peer.time_command(options.create_rooms)
    return times


def main() -> None:
    options = _arguments()
    databases = {"SQLite": None} | ({"PostgreSQL": options.postgres} if options.postgres else {})
    results, reference = {}, {}
    for game, rooms in GAMES.items():
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            # In a process of its own: Linux counts this one's peak memory into every child's.
            subprocess.run([sys.executable, "-m", games.__name__, folder, str(rooms)], check=True)
            reference[game], game_urls = _reference(game, options), []
            for _ in range(2) if options.mysql else ():
                game_url, seconds = stack.enter_context(peer.scratch_game(options.mysql, folder))
                game_urls.append(game_url)
                reference[game] |= {jobs.PULL: seconds} if game == "large" else {}
            for database, url in databases.items():
                print(f"Timing the {game} game on {database}", file=sys.stderr)
                results[database, game] = jobs.measure(folder, url, game_urls)
            if game_urls:  # Last, since the other jobs are timed without these rows.
                players.add_rows(game_urls[0])
                for database, url in databases.items():
                    results[database, game].seconds |= players.measure(folder, url, game_urls[0])
    if any(reference.values()):
        print(report.against_reference(results, reference), end="\n\n")
    print(report.growth(results))


if __name__ == "__main__":
    main()
