"""Measures what ten times the nodes on a screen, the files in a project and the steps in a run cost.

python3 benches/scaling.py HAPSCOPE

It needs Linux or macOS.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import measure

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
CODE = "entry/src/main/ets"
# Each tap changes the text of every cell, and all of them are in view.
CROWD = """@Entry @Component struct Index {
  @State taps: number = 0;
  places: number[] = Array.from({ length: SIDE }, (_: Object, place: number) => place);
  build() { Column() { ForEach(this.places, (row: number) => { Row() { ForEach(this.places, (column: number) => {
    Text(`${row * SIDE + column + this.taps}`).fontSize(2).width(3.5).height(7).onClick(() => { this.taps++; })
  }) } }) } }
}
"""


def with_nodes(app: Path, count: int) -> int:
    """Each of these three writes a project, and gives the steps to explore it for."""
    shutil.copytree(SAMPLES / "checkup", app)
    (app / CODE / "pages/Index.ets").write_text(CROWD.replace("SIDE", str(round(count**0.5))))
    return 30


def with_files(app: Path, count: int) -> int:
    shutil.copytree(SAMPLES / "shop", app)
    for number in range(count):
        shutil.copy(app / CODE / "view/HomeTab.ets", app / CODE / f"view/Copy{number}.ets")
    first = app / CODE / "pages/Index.ets"
    imports = "".join(f"import '../view/Copy{number}';\n" for number in range(count))
    first.write_text(imports + first.read_text("utf-8"), "utf-8")
    return 30


def with_steps(app: Path, count: int) -> int:
    shutil.copytree(SAMPLES / "shop", app)
    return count


def cost(write: Callable[[Path, int], int], count: int) -> tuple[float, float]:
    """CPU seconds and megabytes."""
    with tempfile.TemporaryDirectory() as scratch:
        app, run = Path(scratch, "app"), Path(scratch, "run")
        words = [sys.argv[1], "explore", app, "-o", run, "--steps", write(app, count), "--shrink-time", "0s"]
        used = measure([*words, "--exit-zero", "--quiet"])
    if used.status != 0:
        sys.exit(f"{write.__name__} failed for {count}")
    return used.cpu, used.megabytes


def main() -> None:
    print("| Ten times the | From | CPU s | MB | Times the CPU | Times the memory |")
    for write, count in (with_nodes, 1000), (with_files, 200), (with_steps, 1000):
        (cpu, memory), (more_cpu, more_memory) = cost(write, count), cost(write, 10 * count)
        cells = [write.__name__.removeprefix("with_"), count, f"{cpu:.1f}", f"{memory:.0f}"]
        print("|", " | ".join(map(str, [*cells, f"{more_cpu / cpu:.1f}", f"{more_memory / memory:.1f}"])), "|")


if __name__ == "__main__":
    main()
