"""What Windows refuses that other systems allow."""

import errno
import os
import stat
from contextlib import nullcontext

import pytest

from take0 import Take0Error
from take0.files import disk, errors
from take0.files.disk import move, remove, write_atomically
from take0.files.names import legal_name

on_windows = pytest.mark.skipif(os.name != "nt", reason="only Windows locks a file that is open or read-only")
CHANGES = {
    "write": lambda path: write_atomically(path, b"new"),
    "remove": remove,
    "move": lambda path: move(path, path.with_name("moved")),
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.note").write_bytes(b"old")
    return tmp_path / "a.note"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@on_windows
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_waits_for_a_program_that_has_the_file_open_briefly(path, change, monkeypatch):
    with path.open("rb") as scanner:
        monkeypatch.setattr(disk.time, "sleep", lambda _: scanner.close())
        change(path)
        assert scanner.closed
    assert contents(path.parent).get("a.note") != b"old"


@on_windows
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_file_that_stays_open_stays_whole_and_the_cause_is_told(path, change, monkeypatch):
    monkeypatch.setattr(disk, "_WAITS_FOR_A_BUSY_FILE_S", (0,))
    with (
        path.open("rb"),
        pytest.raises(Take0Error, match=r"a\.note: can't be .*(another pro|sharing violation)"),
    ):
        change(path)
    assert contents(path.parent) == {"a.note": b"old"}


@on_windows
def test_a_read_only_file_leaves_no_litter(path, monkeypatch):
    monkeypatch.setattr(disk, "_WAITS_FOR_A_BUSY_FILE_S", ())
    path.chmod(stat.S_IREAD)

    def refuse(*_):  # Windows does so for a read-only file, but Wine doesn't
        raise PermissionError(errno.EACCES, "Access is denied", None, 5)

    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(Take0Error, match="read-only"):
        write_atomically(path, b"new")
    path.chmod(stat.S_IWRITE)
    assert contents(path.parent) == {"a.note": b"old"}


@pytest.mark.parametrize(("number", "moves"), [(errno.EACCES, False), (errno.EXDEV, True)])
def test_a_folder_is_copied_only_to_another_disk(tmp_path, monkeypatch, number, moves):
    """Windows won't rename a folder in which any file is open."""

    def refuse(*_):
        raise OSError(number, os.strerror(number))

    write_atomically(tmp_path / "song/a.note", b"old")
    monkeypatch.setattr(disk, "_WAITS_FOR_A_BUSY_FILE_S", (0,))
    monkeypatch.setattr(os, "rename", refuse)
    with nullcontext() if moves else pytest.raises(Take0Error, match="can't be moved"):
        move(tmp_path / "song", tmp_path / "deleted")
    assert list(tmp_path.rglob("*.note")) == [tmp_path / ("deleted" if moves else "song") / "a.note"]


@pytest.mark.parametrize("length", [40, 270])
def test_a_path_that_may_be_too_long_is_named_as_that(tmp_path, length):
    name = tmp_path.anchor + "a" * (length - len(tmp_path.anchor))
    hint = errors._windows_hint(FileNotFoundError(errno.ENOENT, "No such file or directory", name))
    assert ("270 characters may be too long" in hint) == (length == 270)


@pytest.mark.parametrize("name", ["CON", "nul.note", "Aux .x", "COM1", "lpt²", "CONIN$", "conout$.ogg"])
def test_no_name_is_a_devices(name):
    assert legal_name(name) == f"_{name}"


def test_no_name_ends_in_a_dot_or_a_space_or_has_a_stream():
    assert [legal_name(name) for name in ("Wait... ", "Re:Zero", "Console")] == ["Wait", "Re_Zero", "Console"]
