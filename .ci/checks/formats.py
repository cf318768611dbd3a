"""Reads what the `formats` check wrote with other people's readers, and compares it with the run's summary."""

import json
import re
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree

import jsonschema
from junitparser import Failure, JUnitXml, Skipped
from pycobertura import Cobertura
from pycobertura.filesystem import filesystem_factory
from sarif.loader import load_sarif_file

folder, schema = map(Path, sys.argv[1:])


def read(path):
    return (folder / path).read_text(encoding="utf-8")


summary = json.loads(read("run/summary.json"))
ratios = {name: summary["coverage"][name] for name in ("lines", "functions", "branches", "pages")}
coverage = {name: (ratio["covered"], ratio["total"]) for name, ratio in ratios.items()}
certain = [fault for fault in summary["faults"] if not fault["suspect"]]
assert certain, "a run without faults would leave most of this unchecked"


def check_lcov():
    shown = re.findall(r"\((\d+) of (\d+) (\w+)\)", read("genhtml"))
    totals = {name: (int(covered), int(total)) for covered, total, name in shown}
    assert totals == {name: coverage[name] for name in ("lines", "functions", "branches")}, totals


def check_cobertura():
    root = ElementTree.parse(folder / "cobertura")
    report = Cobertura(str(folder / "cobertura"), filesystem=filesystem_factory(root.findtext("sources/source")))
    lines = [line for name in report.files() for line in report.line_statuses(name)]
    assert (sum(status != "miss" for _, status in lines), len(lines)) == coverage["lines"]
    assert all(report.source_lines(name) for name in report.files())
    arms = re.findall(r'condition-coverage="\d+% \((\d+)/(\d+)\)"', read("cobertura"))
    assert tuple(sum(map(int, column)) for column in zip(*arms, strict=True)) == coverage["branches"]


def check_junit():
    (suite,) = JUnitXml.fromfile(str(folder / "junit"))
    results = [result for case in suite for result in case.result]
    failures = [result for result in results if isinstance(result, Failure)]
    assert (suite.tests, suite.failures) == (len(list(suite)), len(failures))
    assert [failure.type for failure in failures] == [fault["kind"] for fault in certain]
    assert sum(isinstance(result, Skipped) for result in results) == len(summary["faults"]) - len(certain)


def check_sarif():
    jsonschema.validate(json.loads(read("sarif")), json.loads(schema.read_text(encoding="utf-8-sig")))
    errors = [
        record for record in load_sarif_file(str(folder / "sarif")).get_records() if record["Severity"] == "error"
    ]
    for record, fault in zip(errors, certain, strict=True):
        path = Path(unquote(urlparse(record["Location"]).path))
        assert path.is_file() and f"{path}:{record['Line']}".endswith(fault["location"]), record


def check_dot():
    nodes = [group for group in ElementTree.parse(folder / "svg").iter() if group.get("class") == "node"]
    assert len(nodes) == coverage["pages"][1]


for check in (check_lcov, check_cobertura, check_junit, check_sarif, check_dot):
    check()
print(f"ok {coverage['lines']} lines, {coverage['branches']} branches, {len(certain)} faults")
