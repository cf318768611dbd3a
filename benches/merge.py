"""Measures the memory and time of merging a campaign's shards, each of which holds one run of an app of its own.

python3 benches/merge.py HAPSCOPE PROJECT [--runs 5000] [--steps 100]

The runs are one run of the project under many names. It needs a Unix.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import measure


def write_shards(run: Path, parts: Path, count: int) -> None:
    info = json.loads((run / "hapscope-run.json").read_bytes())
    for number in range(count):
        part, app = parts / str(number), f"{info['app']}{number}"
        shutil.copytree(run, part / app, copy_function=os.link, ignore=shutil.ignore_patterns("hapscope-run.json"))
        (part / app / "hapscope-run.json").write_text(json.dumps(info | {"app": app}))
        index = {"format": 1, "entries": [{"app": app, "folder": app}], "shards": [f"{number}/{count}"]}
        (part / "hapscope-campaign.json").write_text(json.dumps(index))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hapscope", help="the binary")
    parser.add_argument("project")
    parser.add_argument("--runs", type=int, default=5000)
    parser.add_argument("--steps", type=int, default=100)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        run, parts, merged = (Path(name, it) for it in ("run", "parts", "all"))
        flags = [f"--steps={args.steps}", "--shrink-time=0s", "--screenshots=none", "--no-report", "--exit-zero"]
        subprocess.run([args.hapscope, "explore", args.project, "-o", run, *flags], check=True, capture_output=True)
        write_shards(run, parts, args.runs)
        used = measure([args.hapscope, "merge", parts, "-o", merged])
        reports = len(list(merged.glob("*/report/index.html")))
    print(f"{reports} runs merged, with their reports: {used.megabytes:.0f} MB, {used.cpu:.0f} CPU seconds")
    sys.exit(used.status != 0 or reports != args.runs)


if __name__ == "__main__":
    main()
