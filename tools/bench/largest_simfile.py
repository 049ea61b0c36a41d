"""CPU time to read StepMania files that are just inside the limits, in several shapes."""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from take0.files.errors import Take0Error
from take0.files.listings import Listings
from take0.formats.foreign import Skipped
from take0.formats.reading import read_source
from take0.formats.sources import disk_source


def _simfile(measure: str, measures: int, charts: int = 1, timing: str = "#BPMS:0=240;") -> str:
    notes = ",\n".join([measure] * measures)
    return f"#TITLE:Large;\n{timing}\n" + f"#NOTES:dance-single::Hard:9::\n{notes};\n" * charts


def _changes(count: int) -> str:
    bpms = ",".join(f"{index / 4}={900 + index % 7}" for index in range(count // 2))
    stops = ",".join(f"{index / 4 + 0.125}=0.01" for index in range(count // 2))
    return f"#BPMS:{bpms};\n#STOPS:{stops};"


_STREAM = "1000\n0100\n0010\n0001\n"
SHAPES: dict[str, Callable[[], str]] = {
    "long charts": lambda: _simfile(_STREAM * 12, 2000, charts=10),
    "many charts": lambda: _simfile(_STREAM * 4, 117, charts=500),
    "one chart with too many notes": lambda: _simfile(_STREAM * 48, 5000),
    "empty rows": lambda: _simfile("1000\n" + "0000\n" * 191, 6000, timing="#BPMS:0=960;"),
    "short rows": lambda: _simfile("1\n" + "0\n" * 1599, 5000),
    "escapes": lambda: _simfile(_STREAM, 1, timing="#BPMS:0=240;#GENRE:" + "\\a" * 8_000_000 + ";"),
    "tags": lambda: _simfile(_STREAM, 1, timing="#BPMS:0=240;" + "#A:;" * 4_000_000),
    "tempos and stops": lambda: _simfile(_STREAM * 4, 4000, charts=3, timing=_changes(66_000)),
    "tempos in many charts": lambda: _simfile(_STREAM * 4, 117, charts=500, timing=_changes(400)),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.sm")
        for name in sys.argv[1:] or SHAPES:
            size = path.write_text(SHAPES[name]())
            start = time.process_time()
            try:
                found = read_source(disk_source(path, Listings()))
                notes = sum(len(each.chart.notes) for each in found if not isinstance(each, Skipped))
                result = f"{notes:,} notes"
            except Take0Error as error:
                result = error.cause
            print(f"{name}: {size / 1e6:.1f} MB, {time.process_time() - start:.1f} s, {result}", flush=True)


if __name__ == "__main__":
    main()
