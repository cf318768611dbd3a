"""Measures exported suites: how many seeded one-line changes they catch, and whether they pass with other seeds.

python3 benches/suites.py HAPSCOPE PROJECT...
"""

import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

STEPS = 150
CHANGES = 10
SEEDS = range(2, 7)
MUTATIONS = [
    (r" ===? ", " !== "),
    (r" !==? ", " === "),
    (r" <=? ", " > "),
    (r" >=? ", " < "),
    (r" && ", " || "),
    (r"(?<=[\w)\]]) \+ (?=[\w(])", " - "),
    (r"(?<=[\w)\]]) - (?=[\w(])", " + "),
    (r"(?<=[\w)\]]) \* (?=[\w(])", " + "),
    (r" \+= ", " -= "),
    (r"^(\s*)this\.[\w.]+(?: = [^{(\[]*|\+\+|--|\.\w+\([\w., ]*\));?$", r"\1;"),
]
# A log, a comment or an attribute that only changes how something looks.
IS_NO_BEHAVIOUR = re.compile(r"console\.|[lL]og(ger)?\.|^\s*(//|\*|\.)|[cC]olor")


def run(hapscope: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([hapscope, *arguments], check=False, capture_output=True, text=True)


def changes(lcov: str) -> list[tuple[Path, int, str]]:
    """Each change that can be made to a line that the exploration ran: its file, the line's index and its new text."""
    found = []
    for record in lcov.split("SF:")[1:]:
        path = Path(record.splitlines()[0])
        lines = path.read_text(encoding="utf-8").split("\n")
        for index in (int(number) - 1 for number in re.findall(r"(?m)^DA:(\d+),[1-9]", record)):
            changed = (re.sub(pattern, new, lines[index], count=1) for pattern, new in MUTATIONS)
            if not IS_NO_BEHAVIOUR.search(lines[index]):
                found += [(path, index, text) for text in changed if text != lines[index]]
    return found


def measure(hapscope: str, project: Path, scratch: Path) -> None:
    app, suite, explored = scratch / "app", scratch / "suite", scratch / "explored"
    shutil.copytree(project, app, symlinks=True)
    brief = ["--no-report", "--screenshots=none"]
    made = run(
        hapscope,
        "explore",
        app,
        "-o",
        explored,
        f"--steps={STEPS}",
        "--shrink-time=0s",
        "--export-suite",
        suite,
        *brief,
    )
    print(*(line for line in made.stderr.splitlines() if "suite" in line), sep="\n", file=sys.stderr)

    def passes(seed: int) -> bool:
        return (
            run(
                hapscope, "replay", suite, app, "-o", scratch / "replayed", "--force", f"--seed={seed}", *brief
            ).returncode
            == 0
        )

    steady, caught = sum(map(passes, SEEDS)), 0
    for path, index, text in random.Random(1).sample(
        changes(run(hapscope, "report", explored, "-f", "lcov").stdout), CHANGES
    ):
        original = path.read_text(encoding="utf-8")
        lines = original.split("\n")
        path.write_text("\n".join([*lines[:index], text, *lines[index + 1 :]]), encoding="utf-8")
        is_caught = not passes(1)
        path.write_text(original, encoding="utf-8")
        caught += is_caught
        fate = "caught" if is_caught else "missed"
        print(f"  {fate} {path.name}:{index + 1}: {lines[index].strip()} -> {text.strip()}", file=sys.stderr)
    print(f"| {project.name} | {caught} of {CHANGES} | {steady} of {len(SEEDS)} |", flush=True)


def main(hapscope: str, *projects: str) -> None:
    print("| App | Changes caught | Passes with other seeds |\n| --- | --: | --: |")
    for project in projects:
        with tempfile.TemporaryDirectory() as scratch:
            measure(hapscope, Path(project), Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
