from take0.store.library.converting import convert


def test_an_sm_is_exported_into_a_song_folder_of_its_own(driver, editor, tmp_path):
    (out := tmp_path / "out").mkdir()
    driver.press("ctrl+shift+e", "down", "down", "down", "enter")
    driver.drop(out)
    (folder,) = out.iterdir()
    assert sorted(path.suffix for path in folder.iterdir()) == [".ogg", ".sm"]
    assert [chart.notes for chart in convert([folder], tmp_path / "back").converted] == [2]
