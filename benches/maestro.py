"""Counts how many of 100 Maestro flows, drawn from a folder, hapscope accepts, and says why it refuses the rest.

python3 benches/maestro.py HAPSCOPE FOLDER
"""

import random
import re
import subprocess
import sys
from pathlib import Path

FLOWS = 100
# The flow is read first, so only one that is accepted gets as far as the missing app.
NO_APP = "no/such/app"


def is_flow(path: Path) -> bool:
    return path.stem != "config" and re.search(r"(?ms)^appId:.*^---", path.read_text(encoding="utf-8")) is not None


def main(hapscope: str, folder: str) -> None:
    flows = sorted(filter(is_flow, Path(folder).rglob("*.y*ml")))
    drawn = random.Random(1).sample(flows, min(FLOWS, len(flows)))
    errors = [
        subprocess.run([hapscope, "replay", flow, NO_APP], check=False, capture_output=True, text=True).stderr
        for flow in drawn
    ]
    refusals = [error.strip() for error in errors if NO_APP not in error]
    print(
        f"{len(drawn) - len(refusals)} of {len(drawn)} flows, drawn from {len(flows)}, are accepted",
        *refusals,
        sep="\n",
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
