import os

import pytest
from hypothesis import HealthCheck, settings

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}

import tests.devices  # noqa: F401  (before any of the package)
from tests.builders import NO_SHARED_DATA

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    skipped = [
        report
        for report in terminalreporter.stats.get("skipped", ())
        if NO_SHARED_DATA in str(report.longrepr)
    ]
    if skipped:
        message = f"Skipped because {NO_SHARED_DATA}: {len(skipped)}. Real charts and songs were not tested."
        terminalreporter.write_line(message, yellow=True, bold=True)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reaches the real user folders."""
    monkeypatch.setenv("TAKE0_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def driver(home):
    from tests.windowed import Driver

    driver = Driver(home)
    yield driver
    driver.app.quit()
    driver.program.close()


@pytest.fixture
def drawn(monkeypatch):
    """Every text that reaches the canvas."""
    from take0.ui.render.canvas import Canvas

    texts = []
    for name in ("text", "digits"):
        real = getattr(Canvas, name)

        def spy(canvas, text, *rest, real=real, **options):
            texts.append(text)
            return real(canvas, text, *rest, **options)

        monkeypatch.setattr(Canvas, name, spy)
    return texts
