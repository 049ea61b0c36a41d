import subprocess
import sys

from tests.builders import write_clicks


def test_a_damaged_mp3_is_described_in_our_words_only(tmp_path):
    song = tmp_path / "song.mp3"
    write_clicks(song, range(0, 3000, 100), 3000)
    data = bytearray(song.read_bytes())
    data[3000:3500] = bytes(range(250)) * 2
    song.write_bytes(data[:-700])
    code = "from take0.cli.make import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, "tempo", song], capture_output=True, text=True, timeout=60
    )
    assert "the song is damaged" in done.stderr
    assert [line for line in done.stderr.splitlines() if not line.startswith(str(song))] == []
