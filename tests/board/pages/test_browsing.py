from take0.board.pages import browsing, queries
from take0.rules import Conditions
from tests.board.people import CHART, crawled, crypt_post, lane_post, long_chart


def run_ids(page):
    return [int(link.get("href").removeprefix("/runs/")) for link in page.all(".result")]


def test_recent_runs_are_paged_from_the_newest(board, reader, monkeypatch):
    monkeypatch.setattr(queries, "RUNS_ON_A_PAGE", 2)
    assert "No run has been posted yet" in reader.open("/").text(".empty")
    ada, bo = board.sign_up("Ada"), board.sign_up("Bo")
    for token, post in ((ada, lane_post()), (bo, lane_post(seed=1)), (ada, crypt_post(crawled()))):
        board.posted(token, post)
        board.now_s += 3600
    board.posted(bo, lane_post(seed=2))
    page = reader.open("/")
    assert (run_ids(page), page.texts(".runs .name")) == ([4, 3], ["Undertow", "The crypt"])
    assert page.texts(".runs .by") == ["Bo just now", "Ada 1 h ago"]
    older = reader.open(page.link("Older"))
    assert (run_ids(older), older.link("Older"), older.link("Newest")) == ([2, 1], None, "/")


def test_a_players_page_has_their_bests_with_places_and_all_their_runs(board, reader, monkeypatch):
    monkeypatch.setattr(queries, "RUNS_ON_A_PAGE", 2)
    ada, bo, cy = map(board.sign_up, ("Ada", "Bo", "Cy"))
    board.posted(ada, lane_post(seed=1, spread_ms=8))
    board.posted(bo, lane_post(seed=2, spread_ms=35))
    board.posted(bo, lane_post(seed=3, spread_ms=70))
    board.posted(bo, crypt_post(crawled()))
    board.posted(bo, lane_post(seed=4, conditions=Conditions(ruleset_name="precise")))
    board.posted(cy, lane_post(seed=5, spread_ms=70))
    bests = reader.open("/players/2")
    assert (bests.text("h1"), run_ids(bests), bests.texts(".standing")) == ("Bo", [5, 4], ["#1 of 1"] * 2)
    older = reader.open(bests.link("Older"))
    assert (run_ids(older), older.texts(".standing")) == ([2], ["#2 of 3"])
    runs = reader.open(bests.link("All runs"))
    older = reader.open(runs.link("Older"))
    assert (run_ids(runs), run_ids(older), older.link("Older")) == ([5, 4], [3, 2], None)


def test_a_banned_player_and_the_chart_that_only_they_played_are_on_no_page(board, reader):
    rude = long_chart(150, title="Rude words")
    board.posted(board.sign_up("Ada"), lane_post())
    troll = board.sign_up("Troll")
    board.posted(troll, lane_post(rude))
    board.posted(troll, lane_post(seed=1))
    board.posted(troll, crypt_post(crawled(20240102)))
    own = ["/players/2", "/runs/2", f"/charts/{rude.note_hash}"]
    shared = ["/", "/crypt", f"/charts/{CHART.note_hash}", "/search", "/search?q=troll", "/search?q=rude"]

    def showing():
        texts = {path: reader.http.get(path).text for path in own + shared}
        return [path for path, text in texts.items() if "Troll" in text or "Rude" in text]

    assert showing() == own + shared
    board.admin.ban("Troll")
    assert showing() == []
    assert [reader.open(path).status for path in own] == [404] * 3
    board.admin.unban("Troll")
    assert showing() == own + shared


def test_search_folds_as_the_game_does_and_takes_wildcards_as_text(board, reader):
    for name in ("Zoë", "하늘다람쥐", "ＳＴＲＡßＥ", "100%", "a_b", "axb", "hey!", "back\\slash", "نور"):
        token = board.sign_up(name)
    board.posted(token, lane_post(long_chart(30, title="夜明けの Café", artist="Kiri", author="Someone")))
    for typed, names in {
        "ZOE": ["Zoë"],
        "zoe\u0308": ["Zoë"],
        "하느": ["하늘다람쥐"],
        "strasse": ["ＳＴＲＡßＥ"],
        "%": ["100%"],
        "％": ["100%"],
        "a_": ["a_b"],
        "!": ["hey!"],
        "\\": ["back\\slash"],
        "نو": ["نور"],
        " kiri\u3000CAFE ": ["夜明けの Café"],
        "明け\0": ["夜明けの Café"],
        "kiri zoe": [],
        "' OR 1=1 --": [],
        "": ["夜明けの Café"],
    }.items():
        page = reader.open("/search", q=typed)
        assert (page.status, page.texts(".found .name")) == (200, names), typed
    assert (
        reader.open("/search", q="x" * 101).text("main .muted") == "A search can have at most 100 characters."
    )


def test_search_says_when_it_leaves_some_out_but_never_the_very_name(board, reader, monkeypatch):
    for module in (queries, browsing):
        monkeypatch.setattr(module, "MOST_FOUND", 2)
    for name in ("Alan", "Alba", "Alma", "Al"):
        board.sign_up(name)
    page = reader.open("/search", q="al")
    assert (page.texts(".found .name"), len(page.all(".message"))) == (["Al", "Alan"], 1)
    assert reader.open("/search", q="alb").all(".message") == []


def test_the_join_page_names_the_address_and_follows_sign_ups(board, reader):
    assert reader.open("/join").text("code") == "take0-config board sign-up http://localhost NAME"
    board.admin.close_sign_ups()
    page = reader.open("/join")
    assert "takes no new players" in page.text(".message")
    assert page.text("code") == "take0-config board sign-in http://localhost NAME"
