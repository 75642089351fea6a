#!/usr/bin/env python3
"""Times the studio as a user drives it: xvfb-run -s '-screen 0 1440x900x24' tests/studio/measure.py build/riposte REGULATION"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

Frame = dict[str, str]
Until = Callable[[Callable[[Frame], bool]], Frame]

TOUGH = 'format = 1\n[[fighter]]\nname = "knight"\nhp = 90000\n[[fighter]]\nname = "sorcerer"\nfp = 9000\nhp = 90000\n'
FIGHT = """format = 1
sources = ["tough.toml"]
fighter = [
    { kind = "knight", team = 1, does = "fight" },
    { kind = "sorcerer", team = 1, does = "fight", position = [4, 0, -4] },
    { kind = "knight", team = 2, does = "fight", position = [0, 0, 4] },
]
"""


@contextmanager
def studio(program: str, *arguments: str) -> Iterator[Until]:
    with tempfile.TemporaryDirectory() as drafts:
        command = [program, "studio", "--trace", "--at", "0", *arguments]
        child = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={**os.environ, "XDG_DATA_HOME": drafts})
        frames = (dict(field.split("=", 1) for field in line.rstrip("\n").split("\t")) for line in child.stdout or [])
        try:
            yield lambda fits: next(frame for frame in frames if fits(frame))
        finally:
            child.terminate()
            child.communicate()


def drag(until: Until, widget: str, shares: list[float], changes: str) -> list[Frame]:
    """Returns the frame in which each move showed."""
    frame = until(lambda now: widget in now)
    left, top, right, bottom = map(int, frame[widget].split())
    shown = []
    for step, share in enumerate(shares):
        press = ["mousedown", "1"] if step == 0 else []
        subprocess.run(["xdotool", "mousemove", str(int(left + (right - left) * share)), str((top + bottom) // 2), *press], check=True)
        if step > 0:
            frame = until(lambda now, last=frame: now[changes] != last[changes])
            shown.append(frame)
    subprocess.run(["xdotool", "mouseup", "1"], check=True)
    return shown


def report(what: str, frames: list[Frame]) -> None:
    for key in ("play_ms", "frame_ms"):
        times = [float(frame[key]) for frame in frames]
        print(f"{what}, {key}: median {statistics.median(times):.1f}, worst {max(times):.1f} of {len(times)}")


def main(program: str, regulation: str) -> None:
    starts = []
    for _ in range(5):
        start = time.perf_counter()
        with studio(program, regulation) as until:
            until(lambda _: True)
            starts.append(time.perf_counter() - start)
    print(f"from the command to the first frame: median {statistics.median(starts) * 1000:.0f} ms")

    with studio(program, regulation, "--show", "spell:Cinder Bloom") as until:
        report("an edit", drag(until, "@field:flight.gravity", [i / 20 for i in range(1, 20)], "path_m"))

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "tough.toml").write_text(TOUGH)
        Path(folder, "fight.toml").write_text(FIGHT)
        with studio(program, f"{folder}/fight.toml") as until:
            until(lambda now: now["length"] == "3600")
            report("scrubbing back", drag(until, "@scrubber", [i / 50 for i in range(49, 1, -1)], "tick"))


if __name__ == "__main__":
    main(*sys.argv[1:])
