import pytest

from take0 import Take0Error
from take0.files.disk import read_bytes, replacing, write_atomically
from take0.files.names import legal_name
from take0.files.text import clean_line, decode_text

TITLES = {
    "cp949": ["러블리즈", "다섯 번째 계절 (SSFWL)", "밤", "고양이 냄비", "아이유 - 좋은 날"],
    "cp932": [
        "ハルジオン",
        "猫鍋",
        "夜に駆ける",
        "再生ハイパーべるーヴ",
        "東方",
        "プリンターはオフライン",
        "Bad Apple!! feat. のみこ",
    ],
    "cp1252": ["VerTex²", "Beyoncé", "Motörhead", "Déjà vu", "Don’t Stop", "Größe", "Canção", "Éric"],
}


@pytest.mark.parametrize(("encoding", "title"), [(e, title) for e in TITLES for title in TITLES[e]])
def test_short_titles_in_legacy_encodings(encoding, title):
    assert decode_text(title.encode(encoding)) == title


@pytest.mark.parametrize(("encoding", "title"), [(e, title) for e in TITLES for title in TITLES[e]])
@pytest.mark.parametrize(
    "around",
    ["{0}/{0}.sm\n{0}/song.mp3", "Title:{0}\n" + "Version:Hard\n64,192,1,0\n" * 9000],
    ids=["names", "chart"],
)
def test_the_text_around_a_title_does_not_outweigh_it(encoding, title, around):
    assert decode_text(around.format(title).encode(encoding)) == around.format(title)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_code_page_is_only_for_text_that_is_not_unicode(encoding):
    assert decode_text("月亮代表我的心".encode(encoding), "gbk") == "月亮代表我的心"


def test_bytes_that_are_no_text_are_replaced():
    assert decode_text(b"03\xff1\n#TITLE:" + "다섯".encode()) == "03\ufffd1\n#TITLE:다섯"


def test_a_line_is_composed_and_has_no_controls():
    assert clean_line(" e\u0301\x00\ud800x\n") == "é  x"


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "chart.note"
    write_atomically(path, b"old")
    with pytest.raises(Take0Error, match=r"chart\.note: can't be written \(no space"), replacing(path) as new:
        new.write_bytes(b"ne")
        raise OSError(28, "No space left on device")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("chart.note", b"old")]


def test_reads_refuse_folders_and_huge_files(tmp_path):
    (tmp_path / "big").write_bytes(b"12345")
    with pytest.raises(Take0Error, match="larger than the limit"):
        read_bytes(tmp_path / "big", 4)
    with pytest.raises(Take0Error, match="not a file"):
        read_bytes(tmp_path, 4)


def test_names_suit_the_file_systems_encoding(monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    assert legal_name("고양이: a") == "____ a"
