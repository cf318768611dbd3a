"""Measures the speed of exploring, beside an earlier release. docs/benchmarks.md has the figures and the method.

python3 benches/speed.py cpu HAPSCOPE EARLIER APP... [--steps N]
python3 benches/speed.py cores HAPSCOPE EARLIER APP... [--steps N]

`cpu` makes two runs at a time. `cores` needs two cores that nothing else uses. It needs Linux or macOS.
"""

import argparse
import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from measure import measure

# Release 0.1.0 has no other network, and no such flag.
OFFLINE = ("--network", "offline")


@dataclass
class Run:
    steps: int
    lines: float
    cpu: float
    wall: float
    looping: float

    @property
    def speed(self) -> float:
        return self.steps / self.cpu


def explore(hapscope: str, app: Path, *flags: object) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        words = [hapscope, "explore", app, "-o", folder, "--shrink-time", "0s", *flags]
        used = measure(words, shows_errors=False)
        summary = json.loads((folder / "summary.json").read_bytes())
    lines = summary["coverage"]["lines"]
    share = 100 * lines["covered"] / lines["total"] if lines else 0
    return Run(summary["steps"], share, used.cpu, used.wall, summary["seconds"])


def cpu(options: argparse.Namespace) -> None:
    def both(app: Path) -> tuple[Run, Run]:
        old = explore(options.earlier, app, "--steps", options.steps)
        new = explore(options.hapscope, app, "--steps", options.steps, *OFFLINE)
        print(f"| {app.name} | {old.speed:.0f} | {new.speed:.0f} | {old.lines:.1f} | {new.lines:.1f} |", flush=True)
        return old, new

    print("| App | Steps a CPU second, earlier | Now | Lines %, earlier | Now |")
    pairs = sorted(ThreadPoolExecutor(2).map(both, options.apps), key=lambda pair: pair[0].speed)
    for name, runs in zip(("Earlier", "Now"), zip(*pairs, strict=True), strict=True):
        speed, lines = median(run.speed for run in runs), mean(run.lines for run in runs)
        print(f"{name}: {speed:.0f} steps a CPU second at the median, and a mean of {lines:.1f}% of lines")
    gains = [new.speed / old.speed for old, new in pairs]
    print(f"Gain: {median(gains):.2f} at the median, and {median(gains[:5]):.2f} on the five that were slowest")


def cores(options: argparse.Namespace) -> None:
    print("| App | -j 2 over -j 1 | Lines %, -j 1 | -j 2 | Earlier | -j 2 in a fifth of its time |")
    rows = []
    for app in options.apps:
        one, two = (explore(options.hapscope, app, "--steps", options.steps, "-j", jobs, *OFFLINE) for jobs in (1, 2))
        old = explore(options.earlier, app, "--steps", options.steps)
        # `--time` counts from the first step, so what comes before that is taken off.
        brief = explore(options.hapscope, app, "--steps", 1, "--no-report", *OFFLINE)
        seconds = max(old.wall / 5 - (brief.wall - brief.looping), 0.01)
        quick = explore(options.hapscope, app, "--time", f"{seconds * 1000:.0f}ms", "-j", 2, *OFFLINE)
        rows.append([one.wall / two.wall, one.lines, two.lines, old.lines, quick.lines])
        print(f"| {app.name} |", " | ".join(f"{cell:.2f}" for cell in rows[-1]), "|", flush=True)
    gains, *shares = zip(*rows, strict=True)
    print(f"| Median, and means | {median(gains):.2f} |", " | ".join(f"{mean(it):.1f}" for it in shares), "|")
    leads = [row[4] - row[3] for row in rows]
    print(
        f"In a fifth of the time: {median(leads):+.2f} points at the median, and no less on {sum(it >= 0 for it in leads)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = {job.__name__: job for job in (cpu, cores)}
    parser.add_argument("job", choices=jobs)
    parser.add_argument("hapscope")
    parser.add_argument("earlier")
    parser.add_argument("apps", nargs="+", type=Path)
    parser.add_argument("--steps", type=int, default=1000)
    options = parser.parse_args()
    jobs[options.job](options)


if __name__ == "__main__":
    main()
