"""Judges the virtual device by the platform's own conformance suite, XTS. docs/benchmarks.md has the method.

python3 benches/conformance/run.py HAPSCOPE XTS_ACTS [--only TEXT] [--keep FOLDER] [--write]
"""

import argparse
import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
# Hypium's own, for a folder that names none.
DEFAULT_TIMEOUT_MS = 5000
SERIAL = "hapscope-virtual"
COLUMNS = ["cases", "passed", "without assertion", "failed", "failed with a gap"]

# The FA model's way to a context, over the Stage model's.
FEATURE_ABILITY = """
import registry from '@ohos.app.ability.abilityDelegatorRegistry';

function getContext() {
  const context = Object.create(registry.getAbilityDelegator().getAppContext());
  const giving = (value) => async (callback) => (callback ? callback(undefined, value) : value);
  context.getFilesDir = giving(context.filesDir);
  context.getCacheDir = giving(context.cacheDir);
  return context;
}

export default { getContext };
"""


def write(path: Path, content: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2), encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8-sig"))


def convert(folder: Path, project: Path) -> None:
    """Lays out a folder of the FA model as a project of the Stage model, which holds only its tests."""
    old, new = folder / "entry/src/ohosTest", project / "entry/src/ohosTest"
    config = read_json(old / "config.json")
    code = old / ("js" if (old / "js/test").is_dir() else "ets")
    shutil.copytree(code, new / "ets", ignore=lambda _, names: [it for it in names if it.startswith("TestRunner")])
    shutil.copytree(old / "resources", new / "resources")
    starter = next((code / "TestAbility").glob("app.*")).read_text(encoding="utf-8")
    named = re.search(r"/test/([\w.]+?\.test)\b", starter)
    if named and named[1] != "List.test":
        # It is found before a `List.test.js`, which there holds the tests of the class `List`.
        write(new / "ets/test/List.test.ets", f"export {{ default }} from './{named[1]}';\n")
    module = {"name": "entry", "type": "entry", "requestPermissions": config["module"].get("reqPermissions", [])}
    write(project / "entry/src/main/module.json5", {"module": module})
    write(project / "AppScope/app.json5", {"app": {"bundleName": config["app"]["bundleName"]}})
    write(project / "build-profile.json5", {"modules": [{"name": "entry", "srcPath": "./entry"}]})
    write(project / "stand-ins/@ohos.ability.featureAbility.js", FEATURE_ABILITY)


def run(hapscope: str, folder: Path, scratch: Path, more: list[str], other_app: Path | None) -> dict[str, Any]:
    """The summary of one folder's run."""
    shutil.rmtree(scratch, ignore_errors=True)
    project, flags = folder, ["--only", "device", "--no-probes", "--no-report", "--screenshots", "none"]
    if not (folder / "AppScope").is_dir():
        project = scratch / "project"
        convert(folder, project)
        flags += [] if other_app else ["--stand-ins", str(project / "stand-ins")]
    timeout = read_json(folder / "Test.json")["driver"].get("testcase-timeout", DEFAULT_TIMEOUT_MS)
    command = [hapscope, "test", str(project), "-o", str(scratch / "run"), "--timeout", f"{timeout}ms", "--json", "-q"]
    if other_app:
        # The tests drive a second app, so they run on a device that has it.
        serve = [hapscope, "device", "serve", "-q", "--clock", "virtual", "--install", str(other_app), "--"]
        command = [*serve, *command, "-t", SERIAL]
    done = subprocess.run(command + flags + more, capture_output=True, encoding="utf-8", check=False)
    if not done.stdout:
        sys.exit(f"{folder}: {done.stderr}")
    summary: dict[str, Any] = json.loads(done.stdout)
    return summary


def count(summary: dict[str, Any], declared: int) -> Counter[str]:
    """A case that is declared and was never reported counts as failed."""
    tests = summary["tests"]
    cases = max(tests["total"] - tests["skipped"], declared - tests["skipped"] if is_cut(summary) else 0)
    with_gap = sum(1 for it in tests["cases"] if it["status"] in ("failed", "errored") and it["gaps"])
    return Counter(
        dict(
            zip(
                COLUMNS,
                [cases, tests["passed"], tests["without_assertion"], cases - tests["passed"], with_gap],
                strict=True,
            )
        )
    )


def is_cut(summary: dict[str, Any]) -> bool:
    return any(re.match(r"The tests in|\d+ tests in|No test ran|The run ended", it) for it in summary["reasons"])


def declared_in(folder: Path) -> int:
    files = (it for it in folder.glob("entry/src/**/test/**/*") if it.suffix in (".js", ".ts", ".ets"))
    return sum(
        len(re.findall(r"^\s*it\(", it.read_text(encoding="utf-8", errors="replace"), re.MULTILINE)) for it in files
    )


def table(tally: dict[str, dict[str, Counter[str]]]) -> str:
    def row(name: str, counts: Counter[str]) -> str:
        share = f"{counts['passed'] / max(counts['cases'], 1):.1%}"
        return f"| {name} | {share} | " + " | ".join(str(counts[column]) for column in COLUMNS) + " |"

    lines = ["| Area | Share | " + " | ".join(it.capitalize() for it in COLUMNS) + " |", "| --- |" + " --: |" * 6]
    for kind, areas in tally.items():
        lines += [row(area, counts) for area, counts in areas.items()]
        lines.append(row(f"**All {kind}**", sum(areas.values(), Counter[str]())))
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hapscope")
    parser.add_argument("suites", type=Path, help="a checkout of xts_acts")
    parser.add_argument("--only", default="", help="run only the folders whose kind, area or path matches this")
    parser.add_argument("--keep", type=Path, help="keep each folder's run in this one")
    parser.add_argument("--write", action="store_true", help="write the table to tally.md")
    options, more = parser.parse_known_args()
    if options.write and (options.only or more):
        parser.error("the committed tally is of every folder, whole")
    tally: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    with (HERE / "suites.tsv").open(encoding="utf-8") as listing, tempfile.TemporaryDirectory() as temporary:
        for suite in csv.DictReader(listing, delimiter="\t"):
            if re.search(options.only, f"{suite['kind']} {suite['area']} {suite['folder']}"):
                folder = options.suites / suite["folder"]
                other_app = options.suites / suite["needs"] if suite["needs"] else None
                summary = run(
                    options.hapscope, folder, (options.keep or Path(temporary)) / folder.name, more, other_app
                )
                counts = count(summary, declared_in(folder))
                print(
                    f"{folder.name}: {counts['passed']} of {counts['cases']} in {summary['seconds']:.0f} s",
                    file=sys.stderr,
                )
                tally[suite["kind"]][suite["area"]].update(counts)
    print(table(tally), end="")
    if options.write:
        write(HERE / "tally.md", "# Conformance\n\n`run.py --write` makes this table.\n\n" + table(tally))


if __name__ == "__main__":
    main()
