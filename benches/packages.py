"""Measures compiled packages on the virtual device. docs/benchmarks.md has the figures and the method.

python3 benches/packages.py HAPSCOPE explore PACKAGES [--steps N]
python3 benches/packages.py HAPSCOPE compare PACKAGES SOURCES [--steps N]
python3 benches/packages.py HAPSCOPE large ASSEMBLER

PACKAGES is a folder of NAME.hap and NAME.app, and SOURCES one of projects named NAME. ASSEMBLER is the example
`assemble` of hapscope-bytecode.
"""

import argparse
import json
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import measure

LARGE_BYTES = 20 << 20
METHODS_PER_FILE = 40


@dataclass
class Run:
    summary: dict[str, Any]
    screens: list[str]
    cpu: float

    def faults(self) -> set[tuple[str, bool]]:
        return {(fault["message"], fault["suspect"]) for fault in self.summary["faults"]}


def run(hapscope: str, *words: object) -> Run:
    quiet = ["-t", "virtual", "-q", "--no-report", "--screenshots", "none"]
    quiet += ["--shrink-time", "0s"] if words[0] == "explore" else []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        cpu = measure([hapscope, *words, *quiet, "-o", folder]).cpu
        steps = (folder / "steps.jsonl").read_text(encoding="utf-8").split("\n")[:-1]
        summary = json.loads((folder / "summary.json").read_text(encoding="utf-8"))
        return Run(summary, [json.loads(step)["screen"] for step in steps], cpu)


def explore(options: argparse.Namespace) -> None:
    print("| Package | Steps | Pages | Blocks % | Verdict | Faults | Suspect | CPU s |")
    for package in sorted(options.inputs[0].iterdir()):
        done = run(options.hapscope, "explore", package, "--steps", options.steps)
        blocks, pages = done.summary["coverage"]["blocks"], done.summary["coverage"]["pages"]
        suspects = sum(is_suspect for _, is_suspect in done.faults())
        share = 100 * blocks["covered"] / blocks["total"] if blocks else 0
        cells = [package.stem, done.summary["steps"], f"{pages['covered']}/{pages['total']}", f"{share:.1f}"]
        cells += [done.summary["verdict"], len(done.faults()) - suspects, suspects, f"{done.cpu:.1f}"]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def compare(options: argparse.Namespace) -> None:
    print("| Package | Steps replayed | Same screen | CPU s | CPU s of source | Faults of only one |")
    for package in sorted(options.inputs[0].iterdir()):
        source = options.inputs[1] / package.stem
        if not source.is_dir():
            continue
        compiled, written = (
            run(options.hapscope, "explore", app, "--steps", options.steps) for app in (package, source)
        )
        with tempfile.TemporaryDirectory() as scratch:
            suite = Path(scratch, "suite")
            run(
                options.hapscope,
                "explore",
                source,
                "--steps",
                options.steps,
                "--network",
                "offline",
                "--export-suite",
                suite,
            )
            pairs: list[tuple[str, str | None]] = []
            # Without probes a screen holds no places in the source, so its key tells all that it shows.
            # Both are offline, since a server that is invented without types gives other answers.
            for script in sorted(suite.glob("*.yaml")):
                expected, shown = (
                    run(options.hapscope, "replay", script, app, "--no-probes", "--network", "offline")
                    for app in (source, package)
                )
                pairs += zip(expected.screens, [*shown.screens, *[None] * len(expected.screens)])
        same = sum(first == second for first, second in pairs)
        lone = [
            f"{'source' if fault in written.faults() else 'package'}: {fault}"
            for fault in written.faults() ^ compiled.faults()
        ]
        print(
            f"| {package.stem} | {len(pairs)} | {same} | {compiled.cpu:.1f} | {written.cpu:.1f} | {'; '.join(lone)} |",
            flush=True,
        )


def large_program(files: int) -> Iterator[str]:
    """A page that imports every other file, each of which defines a class of many methods."""
    yield '.record "com.a/entry/ets/Main"\n.import UIAbility "@ohos:app.ability.UIAbility" default\n.export default'
    yield '.function func_main_0\neval v0 = UIAbility\ndefineclasswithbuffer @Main, ["onWindowStageCreate", @start, 1], 0, v0'
    yield "stmodulevar 0\nreturnundefined\n.function Main\ncallruntime.supercallforwardallargs callee\nreturn"
    yield '.function start 1\neval a0.loadContent("pages/Index")\nreturnundefined'
    yield '.record "com.a/entry/ets/pages/Index"'
    yield from (f'.import part{file} "@bundle:com.a/entry/ets/Part{file}" Part' for file in range(files))
    yield '.function func_main_0\neval v0 = ViewPU\ndefineclasswithbuffer @Index, ["initialRender", @render, 1], 0, v0'
    yield "sta v1\neval loadDocument(new v1(undefined, {}))\nreturnundefined"
    yield ".function Index 2\nsupercallthisrange 1, a0\nreturn"
    yield ".function render\neval this.observeComponentCreation2(@text, Text)\neval Text.pop()\nreturnundefined"
    yield ".arrow text 2\neval Text.create(new part0().m0(1))\nreturnundefined"
    for file in range(files):
        members = "".join(f'"m{method}", @m{method}, ' for method in range(METHODS_PER_FILE))
        yield f'.region\n.record "com.a/entry/ets/Part{file}"\n.export Part\n.function func_main_0\nldhole\nsta v0'
        yield f"defineclasswithbuffer @Part, [{members}{METHODS_PER_FILE}], 0, v0\nstmodulevar 0\nreturnundefined"
        yield ".function Part\nlda this\nreturn"
        for method in range(METHODS_PER_FILE):
            yield f".function m{method} 1"
            for step in range(5):
                yield f'.line {10 * method + step + 1}\neval a0 < {step}\njeqz on{step}\neval this.f{step} = String(a0).concat("{file}.{method}")\non{step}:'
            yield 'eval "Part " + a0\nreturn'


def large(options: argparse.Namespace) -> None:
    def assemble(files: int) -> bytes:
        text = "\n".join(large_program(files)).encode()
        return subprocess.run([options.inputs[0]], input=text, stdout=subprocess.PIPE, check=True).stdout

    code = assemble(100 * LARGE_BYTES // len(assemble(100)) + 1)
    abilities = [{"name": "Main", "srcEntry": "./ets/Main.ets"}]
    module = {"name": "entry", "type": "entry", "pages": "$profile:pages", "abilities": abilities}
    with tempfile.TemporaryDirectory() as scratch:
        package, folder = Path(scratch, "large.hap"), Path(scratch, "run")
        with zipfile.ZipFile(package, "w") as archive:
            archive.writestr("module.json", json.dumps({"app": {"bundleName": "com.a"}, "module": module}))
            archive.writestr("resources/base/profile/pages.json", json.dumps({"src": ["pages/Index"]}))
            archive.writestr("ets/modules.abc", code)
        flags = ["-t", "virtual", "--steps", "1", "-q", "--no-report"]
        used = measure([options.hapscope, "explore", package, *flags, "-o", folder])
        pages = json.loads((folder / "summary.json").read_bytes())["coverage"]["pages"]
    print(f"{len(code) >> 20} MB of bytecode: {pages['covered']} page in {used.wall:.1f} s", end=" ")
    print(f"({used.cpu:.1f} s of CPU) and {used.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = {job.__name__: job for job in (explore, compare, large)}
    parser.add_argument("hapscope")
    parser.add_argument("job", choices=jobs)
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--steps", type=int, default=1000)
    options = parser.parse_args()
    jobs[options.job](options)


if __name__ == "__main__":
    main()
