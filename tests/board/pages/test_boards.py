from dataclasses import replace

from take0.board.pages import boards
from take0.chart import load
from take0.modes.events import EVENTS, TURN
from take0.rules import Conditions, judge_replay
from take0.rules.replay import replay_from_json
from tests.board.people import CHART, crawled, crypt_post, lane_post, played, post_of

BOARD = f"/charts/{CHART.note_hash}"
PRECISE = Conditions(ruleset_name="precise")
MIRRORS = EVENTS[0]
TODAY = 20240102


def places(page):
    return list(zip(page.texts("tbody .place"), page.texts("tbody .who"), strict=True))


def test_a_chart_has_a_board_for_each_ruleset(board, reader):
    ada, bo = board.sign_up("Ada"), board.sign_up("Bo")
    board.posted(bo, lane_post(seed=1, conditions=PRECISE))
    assert places(reader.open(BOARD)) == [("1", "Bo")]  # the one that has been played
    worse, better = board.posted(bo, lane_post(seed=2, spread_ms=60)), board.posted(ada, lane_post(seed=3))
    page = reader.open(f"/charts/{CHART.note_hash.upper()}")
    assert (page.text("h1"), page.texts(".tabs a")) == ("Undertow", ["Classic 2", "Precise 1"])
    assert places(page) == [("1", "Ada"), ("2", "Bo")]
    assert page.texts(".score") == [f"{better['score']:,}", f"{worse['score']:,}"]
    assert page.link(f"{worse['score']:,}") == f"/runs/{worse['id']}"
    assert places(reader.open(page.link("Precise 1"))) == [("1", "Bo")]


def test_a_long_board_is_paged_and_shows_a_player_their_own_place(board, reader, monkeypatch):
    monkeypatch.setattr(boards, "PLACES_ON_A_PAGE", 2)
    for seed, name in enumerate("ABCDE"):
        board.posted(board.sign_up(name), lane_post(seed=seed, spread_ms=10 + 10 * seed, conditions=PRECISE))
    board.posted(board.sign_up("F"), lane_post(seed=9))
    reader.sign_in("C")
    first = reader.open(BOARD, ruleset="precise")
    assert places(first) == [("1", "A"), ("2", "B"), ("3", "C")]
    assert first.texts(".pager a") == ["Your place", "Next", "Last"]
    second = reader.open(first.link("Your place"))
    assert (places(second), second.text(".own .who")) == ([("3", "C"), ("4", "D")], "C")
    last = reader.open(second.link("Next"))
    assert (places(last), last.text(".pager span")) == ([("3", "C"), ("5", "E")], "Page 3 of 3")
    assert last.texts(".pager a") == ["First", "Previous", "Your place"]
    assert reader.open(BOARD, ruleset="precise", page=4).status == 404


def test_a_chart_of_the_games_own_has_its_page_and_cover_before_any_run(reader):
    page = reader.open(f"/charts/{load(MIRRORS.chart).note_hash}")
    assert (page.status, page.text("h1"), places(page)) == (200, "Mirrorball Garden", [])
    assert page.all(".cover")[0].get("src") == "/static/mirrorball-garden.jpg"
    assert reader.open(BOARD).status == 404


def test_the_event_shows_this_turn_and_an_older_run_keeps_its_place(board, reader):
    run = board.posted(board.sign_up("Ada"), lane_post(load(MIRRORS.chart), conditions=MIRRORS.conditions))
    page = reader.open("/event")
    assert (page.text("h1"), places(page)) == ("Hall of Mirrors", [("1", "Ada")])
    assert page.texts(".figures dd") == ["12 d 12 h 0 min", "Blackout Drive"]
    assert reader.open("/").texts(".leaders .player") == ["Ada"]
    assert reader.open(f"/runs/{run['id']}").link("Hall of Mirrors") == "/event?page=1"
    board.now_s += TURN.total_seconds()
    page, run_page = reader.open("/event"), reader.open(f"/runs/{run['id']}")
    assert (page.text("h1"), places(page)) == ("Blackout Drive", [])
    assert run_page.texts(".standings li") == ["Classic board #1 of 1", "Hall of Mirrors #1 of 1"]
    assert run_page.link("Hall of Mirrors") is None


def test_the_crypt_has_all_time_and_today_which_ends_at_midnight_utc(board, reader):
    board.posted(board.sign_up("Ada"), crypt_post(crawled(TODAY)))
    board.posted(board.sign_up("Bo"), crypt_post(crawled(-7)))
    page = reader.open("/crypt")
    assert (page.texts(".tabs a"), sorted(page.texts("tbody .who"))) == (
        ["All time 2", "Today 1"],
        ["Ada", "Bo"],
    )
    assert places(reader.open(page.link("-7"))) == [("1", "Bo")]
    board.now_s += 12 * 3600 - 1
    assert places(reader.open(page.link("Today 1"))) == [("1", "Ada")]
    assert reader.open("/").texts(".leaders .player") == ["Ada"]
    board.now_s += 1
    assert places(reader.open(page.link("Today 1"))) == []


def test_a_runs_page_has_its_result_its_graph_and_its_replay(board, reader):
    ada, whole = board.sign_up("Ada"), played(spread_ms=40, conditions=Conditions(("mirror",)))
    replay = replace(whole, inputs=whole.inputs[:-2])
    result = judge_replay(CHART, replay)
    run, best = board.posted(ada, post_of(replay)), board.posted(ada, lane_post(seed=1))
    page = reader.open(f"/runs/{run['id']}")
    assert (page.text(".big-score"), page.text(".ring b")) == (f"{result.score:,}", result.rank())
    assert page.texts(".figures dd") == [f"{result.accuracy:.2f}%", str(result.max_combo), "Classic"]
    assert page.texts(".counts div") == [f"{name} {count}" for name, count in result.counts.items()]
    assert page.texts(".total .chip") == ["Mirror"]
    assert len(page.all(".plot circle")) == len(result.errors_ms)
    assert len(page.all(".plot svg .miss")) == result.counts["break"] > 0
    assert page.link("Their best is #1") == f"/runs/{best['id']}"
    assert replay_from_json(reader.http.get(page.link("Download the replay")).json()) == replay


def test_a_crypt_runs_page_has_its_floor_and_says_how_to_watch_it(board, reader):
    crawl = crawled()
    page = reader.open(f"/runs/{board.posted(board.sign_up('Ada'), crypt_post(crawl))['id']}")
    assert page.text(".ring") == f"Floor {crawl.world.floor.number}"
    parts = crawl.world.bee.parts._asdict()
    assert page.texts(".counts div") == [f"{name} {points:,}" for name, points in parts.items()]
    assert page.texts(".standings li") == ["All time #1 of 1", "This seed #1 of 1"]
    download = reader.http.get(page.link("Download the replay"))
    file_name = download.headers["content-disposition"].split('"')[1]
    assert page.text("code") == f"take0-play --crypt --replay {file_name}"
    assert page.all(".plot circle")
