"""Packs tests/fixtures/compiled as entry.hap and bank.hsp: compiled_app.py ASSEMBLER FOLDER"""

import json
import subprocess
import sys
import zipfile
from pathlib import Path


def pack(file: str, **module: object) -> None:
    text = Path(f"tests/fixtures/compiled/{module['name']}.txt").read_bytes().replace(b" | ", b"\n")
    code = subprocess.run([sys.argv[1]], input=text, stdout=subprocess.PIPE, check=True).stdout
    with zipfile.ZipFile(Path(sys.argv[2], file), "w") as archive:
        archive.writestr("module.json", json.dumps({"app": {"bundleName": "com.a"}, "module": module}))
        archive.writestr("resources/base/profile/pages.json", json.dumps({"src": ["pages/Index", "pages/Two"]}))
        archive.writestr("ets/modules.abc", code)


abilities = [{"name": "Main", "srcEntry": "./ets/Main.ets"}]
pack("entry.hap", name="entry", type="entry", pages="$profile:pages", abilities=abilities)
pack("bank.hsp", name="bank", type="shared")
