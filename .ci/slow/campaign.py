"""Writes small apps for a campaign, and compares the results of two campaigns on them."""

import json
import shutil
import sys
from pathlib import Path

SKELETON = Path(__file__).resolve().parents[2] / "samples/checkup"
PAGE = """import { parse } from 'dates';

@Entry
@Component
struct Index {
  @State count: number = 0;
  build() {
    Column({ space: 20 }) {
      Text(`count ${this.count}`)
      Button('Add').onClick(() => { this.count++; })
      Button('Go').onClick(() => { ACTION })
    }.padding(40)
  }
}
"""
LIBRARY = "export function parse(text: string): number {\n  return JSON.parse(text);\n}\n"
USUAL = ["this.count = parse('7');", "this.count = parse('{');", "throw new Error('own');", "this.count = 0;"]
RARE = {
    1: "while (this.count >= 0) {}",
    2: "const all: ArrayBuffer[] = []; while (true) { all.push(new ArrayBuffer(1 << 24)); }",
}
DAMAGED = 3


def write(folder: Path, count: int) -> None:
    for number in range(count):
        app = folder / f"app{number:04}"
        shutil.copytree(SKELETON, app)
        manifest = app / "AppScope/app.json5"
        text = manifest.read_text("utf-8").replace("checkup", app.name)
        manifest.write_text("{" if number == DAMAGED else text, "utf-8")
        action = RARE.get(number, USUAL[number % len(USUAL)])
        (app / "entry/src/main/ets/pages/Index.ets").write_text(PAGE.replace("ACTION", action))
        (app / "oh-package.json5").write_text("{ dependencies: { dates: '1.0.0' } }")
        (app / "oh_modules/dates").mkdir(parents=True)
        (app / "oh_modules/dates/oh-package.json5").write_text("{ name: 'dates', main: 'Index.ets' }")
        (app / "oh_modules/dates/Index.ets").write_text(LIBRARY)


def results(campaign: Path) -> list[tuple[str, object]]:
    """Each entry with all of its summary but the time, and with every event that it made."""
    rows: list[tuple[str, object]] = []
    for entry in json.loads((campaign / "hapscope-campaign.json").read_bytes())["entries"]:
        if entry["folder"] is None:
            rows.append((entry["app"], entry["error"]))
            continue
        run = campaign / entry["folder"]
        events = [json.loads(line)["event"] for line in (run / "steps.jsonl").read_bytes().splitlines()]
        rows.append((entry["app"], (json.loads((run / "summary.json").read_bytes()) | {"seconds": 0}, events)))
    return sorted(rows, key=lambda row: row[0])


def compare(first: Path, second: Path) -> None:
    ones, others = results(first), results(second)
    differing = [one[0] for one, other in zip(ones, others, strict=True) if one != other]
    if differing:
        sys.exit(f"the results differ for {', '.join(differing)}")
    ran = sum(isinstance(result, tuple) for _, result in ones)
    if ran != len(ones) - 1:
        sys.exit(f"only {ran} of {len(ones)} apps ran")
    print(f"{len(ones)} apps, each counted once and with the same results; {ran} of them ran")


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        compare(Path(sys.argv[2]), Path(sys.argv[3]))
