"""Kill a board's server under load, and check that no acknowledged run is lost or stored twice."""

import argparse
import tempfile

from tests.board.killing import kill_under_load

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.board_kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--workers", default="1")
    parser.add_argument("--database", metavar="URL", help="an empty one; else a temporary SQLite file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database = options.database or f"{folder}/board.sqlite3"
        statuses = kill_under_load(database, options.kills, "--workers", options.workers)
    print(
        f"All {statuses[200] + statuses[201]:,} acknowledged runs are there once after {options.kills} kills."
    )
    print(f"{statuses[200]} had been stored when a kill cut off their answer, and were sent again.")
