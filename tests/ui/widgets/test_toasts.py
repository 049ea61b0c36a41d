from take0.ui.widgets.dialog import tell


def test_a_click_dismisses_a_toast(driver):
    tell(driver.app, "Title", "Message")
    driver.program.app.warn("In the way")
    driver.wait()
    driver.click(1100, 40)
    assert driver.app.toasts.texts == []
