from contextlib import closing, suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from take0.board.storage import players, standings
from take0.board.storage.database import Database
from take0.board.storage.schema import upgrade
from take0.board.storage.standings import Place, Standings, position_of

PLAYERS = 14
SCORES = st.integers(0, 6) | st.sampled_from([300_000, 2**25 - 1])
STEPS = st.lists(
    st.tuples(st.integers(0, PLAYERS - 1), SCORES | SCORES | st.none()), min_size=10, max_size=60
)


class Undone(Exception):
    """Ends a transaction without storing it."""


def test_places_are_those_of_a_plain_sort_however_the_spans_are_cut(database_url, monkeypatch):
    monkeypatch.setattr(standings, "LONGEST_SPAN", 3)

    @settings(max_examples=25)
    @given(STEPS)
    def check(steps):
        bests = {}
        with suppress(Undone), database.writing() as sql:
            board = Standings.locked(sql, "board")
            Standings.locked(sql, "another").offer(player_ids[0], 999, 3)
            for run_id, (number, score) in enumerate(steps, 1):
                player_id = player_ids[number]
                if score is None:
                    board.withdraw(player_id)
                    bests.pop(player_id, None)
                else:
                    board.offer(player_id, run_id, score)
                    bests[player_id] = min((-score, run_id), bests.get(player_id, (1, 0)))
            in_order = sorted(bests, key=bests.get)
            assert (board.total(), board.position_at(len(bests) + 1)) == (len(bests), None)
            for place, player_id in enumerate(in_order, 1):
                less_score, run_id = bests[player_id]
                assert board.place_of(player_id) == Place(place, len(bests), run_id)
                assert place == 1 or board.position_at(place - 1) == position_of(-less_score, run_id)
            assert not any(board.place_of(player_id) for player_id in set(player_ids) - set(bests))
            raise Undone

    with closing(Database(database_url)) as database:
        upgrade(database)
        with database.writing() as sql:
            player_ids = [players.add(sql, f"player {number}", None).id for number in range(PLAYERS)]
        check()
