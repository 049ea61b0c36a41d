import pytest

from take0.cli.config import main
from take0.store.settings.file import SettingsFile
from take0.store.settings.model import stepped_speed


def test_a_key_mode_gets_its_own_value_and_gives_it_back(driver):
    def speeds():
        driver.program.preferences.flush()
        settings = SettingsFile(driver.program.paths).settings
        return [settings.for_mode(keys).speed for keys in (4, 5)]

    driver.app.push(driver.program.settings_screen())
    driver.press("tab", "down", "down", "down", "enter", "right", "tab", "shift+right")
    assert speeds() == [2.61, 2.51]
    driver.program.lanes.set_speed(4, 3)
    assert speeds() == [3, 2.51]
    driver.press("delete")
    assert speeds() == [2.51, 2.51]


@pytest.mark.parametrize(("speed", "down", "up"), [(2.7, 2.5, 3), (1, 5, 1.5), (5, 4.5, 1), (6.2, 5, 6.2)])
def test_the_arrows_keep_the_originals_steps(speed, down, up):
    assert (stepped_speed(speed, -1), stepped_speed(speed, 1)) == (down, up)


def test_own_looks_are_set_by_command_and_travel_in_backups(tmp_path, monkeypatch, capsys):
    def run(line, *more):
        assert main([*line.split(), *more]) == 0
        return capsys.readouterr().out.strip()

    monkeypatch.setenv("TAKE0_HOME", str(tmp_path / "one"))
    run("set speed 3.14")
    run("set 7K.combo_position off")
    run("export", str(tmp_path / "backup.json"))
    monkeypatch.setenv("TAKE0_HOME", str(tmp_path / "two"))
    run("merge", str(tmp_path / "backup.json"))
    names = ("7k.speed", "7k.combo_position", "combo_position")
    assert [run(f"get {name}") for name in names] == [
        "3.14",
        "off",
        "530",
    ]
    assert run("reset 7k.combo_position") == "7k.combo_position = 530"
