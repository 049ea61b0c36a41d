import io
import random
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

from take0.files.errors import Take0Error
from take0.formats.skin import read_skin
from take0.store.paths import Paths
from take0.store.skins import Skins

SAMPLE = Path(__file__).parents[1] / "fixtures" / "skin-v1"
RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
INI = """[General]
Name: x
[Mania]
ColumnWidth: 40,60,60,40 // before Keys
Keys: 4
HitPosition: 430
Colour2: 200,100,0,128
NoteImage0: Sub\\NOTE
NoteImage0T: sub/tail
KeyImage0: key
[Mania]
Keys: 4
ColumnWidth: 20,20,20,20
"""


def png(width, height, color=RED, top=None):
    image = Image.new("RGBA", (width, height), color)
    if top:
        image.paste(top, (0, 0, width, height // 2))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def osk(folder, files):
    with zipfile.ZipFile(folder / "Theirs.osk", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return folder / "Theirs.osk"


def converted(folder, files):
    path, faults = Skins(Paths.under(folder), print).add_osk(osk(folder, files))
    skin = read_skin(path)
    assert not skin.faults
    return skin, faults


def written(folder, text, **pictures):
    (folder / "skin.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    for name, data in pictures.items():
        (folder / f"{name}.png").write_bytes(data)
    return read_skin(folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_sample_opens_however_it_is_saved(tmp_path, encoding):
    text = (SAMPLE / "skin.toml").read_text().replace("\n", "\r\n")
    skin = written(tmp_path, text.encode(encoding), NOTE=png(4, 2))
    assert not skin.faults
    assert (skin.modes[4].widths, skin.modes[4].backgrounds[3]) == ((70, 80, 80, 70), (16, 32, 48))
    assert (len(skin.modes[7].parts["note"]), len(skin.judgments["cool"])) == (7, 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('tail = "../note.png"', "is missing"),
        ('tail = "huge.png"', "past the limit of 4 megapixels"),
        ('tail = "junk.png"', "damaged"),
        ("tail = 3", "name in quotes"),
        ("widths = [50, 50]", "a list of 4"),
        ("widths = nan", "from 20 to 250"),
        ('lights = "red"', "a colour such as"),
        ("flip = 1", "true or false"),
        ("colour = 1", "can't have"),
        ("[9k]", "isn't one of the sections"),
    ],
)
def test_a_fault_is_named_and_the_rest_is_kept(tmp_path, line, cause):
    huge = png(3000, 1500) if "huge" in line else b"x"
    skin = written(
        tmp_path, f'version = 1\n[4k]\nnote = "note.png"\n{line}', note=png(4, 2), huge=huge, junk=b"x"
    )
    assert [cause in str(fault) for fault in skin.faults] == [True]
    assert list(skin.modes[4].parts) == ["note"]


def test_a_newer_version_is_refused(tmp_path):
    with pytest.raises(Take0Error, match="needs a newer"):
        written(tmp_path, "version = 2")


def test_an_osu_skin_is_read_as_osu_reads_it(tmp_path):
    files = {
        "Skin.ini": INI,
        "sub/note.png": png(40, 20, RED),
        "sub/Note@2x.PNG": png(80, 40, GREEN),
        "sub/tail.png": png(40, 20, RED, top=BLUE),
        "key.png": png(10, 160),
        "mania-note2.png": png(40, 20, RED),
        "mania-note2-0.png": png(40, 20, BLUE),
        "mania-noteS.png": b"junk",
        "mania-hit0-0.png": png(64, 32),
        "mania-hit0-1@2x.png": png(128, 64),
    }
    skin, faults = converted(tmp_path, {f"Wrapped/{name}": data for name, data in files.items()})
    mode = skin.modes[4]
    first, second, _, last = mode.parts["note"]
    assert mode.widths == (60, 90, 90, 60)
    assert mode.backgrounds[1] == (100, 50, 0)
    assert (first.image.size, first.image.getpixel((9, 9))) == ((90, 45), GREEN)
    assert (second.image.size, second.image.getpixel((9, 9))) == ((135, 45), BLUE)
    assert last is None
    assert mode.parts["tail"][0].image.getpixel((9, 2)) == RED
    key = mode.parts["key"][0].image  # its foot is 50 of 480, and half a note, below the line
    assert key.getbbox()[3] - key.height / 2 == pytest.approx(50 * 1080 / 480 + 45 / 2, abs=1)
    assert [art.image.size for art in skin.judgments["break"]] == [(90, 45)] * 2
    assert ["mania-noteS.png" in str(fault) for fault in faults] == [True]


def test_an_osu_skin_without_mania_adds_nothing(tmp_path):
    with pytest.raises(Take0Error, match=r"Theirs\.osk.*no osu!mania pictures"):
        converted(tmp_path, {"cursor.png": png(4, 4)})
    assert not (tmp_path / "skins").exists()


def test_mangled_skins_give_only_clear_errors(tmp_path):
    rng, toml = random.Random(1), (SAMPLE / "skin.toml").read_bytes()

    def mangled(data):
        data = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 3)] = rng.choice(
                [b"", b"-", b"e99", b"nan", b"[", b",", rng.randbytes(2)]
            )
        return bytes(data)

    opened = 0
    for _ in range(60):
        with suppress(Take0Error):
            written(tmp_path, mangled(toml), note=mangled(png(8, 4)))
        files = {"skin.ini": mangled(INI.encode()), "sub/note.png": png(8, 4), "key.png": mangled(png(8, 4))}
        with suppress(Take0Error):
            opened += bool(converted(tmp_path, files))
        (path := osk(tmp_path, files)).write_bytes(mangled(path.read_bytes()))
        with suppress(Take0Error):
            Skins(Paths.under(tmp_path), print).add_osk(path)
    assert opened > 30
