"""Measures the checks. docs/benchmarks.md has the figures and the method.

python3 benches/checks.py sample HAPSCOPE RUNS APP... [--steps N] [--seed N]
python3 benches/checks.py cost HAPSCOPE RUNS APP... [--steps N] [--seed N]
python3 benches/checks.py fixes HAPSCOPE RUNS FOLDER... [--steps N] [--seed N]

Each run is kept in the folder RUNS, and is not made again. `sample` draws findings for somebody to read. For `fixes`, each
FOLDER holds a project as `before` and as `after` a commit. It needs Linux or macOS.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean, median
from typing import Any

from measure import measure

SAMPLE = 20


def explore(options: argparse.Namespace, app: Path, name: str, *flags: str) -> dict[str, Any]:
    """The run's summary, with its CPU seconds as `cpu`."""
    folder, timing = options.runs / name, options.runs / f"{name}.cpu"
    if not timing.exists():
        words = [options.hapscope, "explore", app, "-o", folder, "--steps", options.steps, "--seed", options.seed]
        words += ["--shrink-time", "0s", *flags]
        cpu = measure(words, shows_errors=False).cpu
        if not (folder / "summary.json").exists():
            raise SystemExit(f"{app} could not be explored")
        timing.write_text(str(cpu))
    return {**json.loads((folder / "summary.json").read_bytes()), "cpu": float(timing.read_text())}


def sample(options: argparse.Namespace) -> None:
    found = defaultdict(list)
    for app in options.apps:
        for finding in explore(options, app, app.name)["findings"]:
            found[finding["check"]].append((app.name, finding["location"], finding["message"], finding["screenshot"]))
    for check, rows in sorted(found.items()):
        print(f"{check}: {len(rows)} in {len({row[0] for row in rows})} apps")
        for row in random.Random(options.seed).sample(rows, min(SAMPLE, len(rows))):
            print("", *row, sep="\t")


def cost(options: argparse.Namespace) -> None:
    print("| App | CPU s, without checks | With them | Lines %, without | With |")
    rows = []
    for app in options.apps:
        runs = explore(options, app, f"{app.name}-unchecked", "--skip-checks", "all"), explore(options, app, app.name)
        lines = [run["coverage"]["lines"] for run in runs]
        rows.append([*(run["cpu"] for run in runs), *(100 * it["covered"] / it["total"] for it in lines)])
        print(f"| {app.name} |", " | ".join(f"{cell:.2f}" for cell in rows[-1]), "|", flush=True)
    means = [mean(column) for column in zip(*rows, strict=True)]
    print("| Mean |", " | ".join(f"{cell:.2f}" for cell in means), "|")
    print(
        f"More CPU: {means[1] / means[0] - 1:.0%} in all, {median(it[1] / it[0] - 1 for it in rows):.0%} at the median"
    )


def problems(summary: dict[str, Any]) -> list[tuple[str, str, str]]:
    """The kind, place and message of each fault and finding."""
    faults = [(it["kind"], it["location"] or "", it["message"]) for it in summary["faults"] if not it["suspect"]]
    return faults + [(it["check"], it["location"] or "", it["message"]) for it in summary["findings"]]


def fixes(options: argparse.Namespace) -> None:
    """Prints what was reported before the commit and not after it. A commit moves lines, so only files are compared."""
    for folder in options.apps:
        before, after = (problems(explore(options, folder / it, f"{folder.name}-{it}")) for it in ("before", "after"))
        left = Counter((kind, place.partition(":")[0], message) for kind, place, message in after)
        print(folder.name, flush=True)
        for kind, place, message in before:
            left[key := (kind, place.partition(":")[0], message)] -= 1
            if left[key] < 0:
                print("", kind, place, message, sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = {job.__name__: job for job in (sample, cost, fixes)}
    parser.add_argument("job", choices=jobs)
    parser.add_argument("hapscope")
    parser.add_argument("runs", type=Path)
    parser.add_argument("apps", nargs="+", type=Path)
    parser.add_argument("--steps", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.runs.mkdir(parents=True, exist_ok=True)
    jobs[options.job](options)


if __name__ == "__main__":
    main()
