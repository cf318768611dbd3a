"""Builds this system's wheel and archive into a folder, and tries each as a user would. It publishes nothing.

Run it from anywhere, with maturin on the PATH: python3 packaging/release.py [--git] [-o dist]
"""

import argparse
import json
import platform
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IS_WINDOWS = sys.platform == "win32"
COMMAND = "hapscope.exe" if IS_WINDOWS else "hapscope"
BESIDE_COMMAND = ["LICENSE", "README.md", "README.zh-CN.md", "CHANGELOG.md", "docs", "examples", "samples"]
FIRST_EXAMPLE = ["explore", "samples/shop", "--exit-zero"]


def run(*words: str | Path, cwd: Path = ROOT) -> bytes:
    return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout


def copy_tracked(paths: list[str], to: Path) -> None:
    """Leaves out what builds and runs have put among them."""
    for name in run("git", "ls-files", "-z", *paths).decode().split("\0")[:-1]:
        (to / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, to / name)


def build_wheel(profile: str, scratch: Path, output: Path) -> Path:
    run("maturin", "build", "--profile", profile, "--out", scratch / "built")
    (wheel,) = (scratch / "built").glob("*.whl")
    return Path(shutil.copy(wheel, output))


def build_archive(wheel: Path, scratch: Path, output: Path) -> Path:
    """Takes the command from the wheel, so that both hold the same program."""
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    name = f"hapscope-{wheel.name.split('-')[1]}-{system}-{platform.machine().lower()}"
    copy_tracked(BESIDE_COMMAND, scratch / name)
    with zipfile.ZipFile(wheel) as contents:
        (entry,) = (it for it in contents.namelist() if it.endswith(f"/scripts/{COMMAND}"))
        (scratch / name / COMMAND).write_bytes(contents.read(entry))
    (scratch / name / COMMAND).chmod(0o755)
    return Path(shutil.make_archive(str(output / name), "zip" if IS_WINDOWS else "gztar", scratch, name))


def try_first_example(source: str, command: Path, folder: Path) -> None:
    if not (folder / "samples").is_dir():
        copy_tracked(["samples"], folder)
    run(command, *FIRST_EXAMPLE, "--quiet", cwd=folder)
    summary = json.loads((folder / "hapscope-run/summary.json").read_bytes())
    lines = summary["coverage"]["lines"]
    if not (summary["faults"] and lines["covered"] and (folder / "hapscope-run/report/index.html").is_file()):
        sys.exit(f"{source}: the first example found no fault, covered nothing or left no report")
    print(f"{source}: {summary['steps']} steps, {lines['covered']} lines, {len(summary['faults'])} faults")


def try_wheel(wheel: Path, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if IS_WINDOWS else "bin")
    run(programs / "python", "-m", "pip", "install", "--no-index", "--disable-pip-version-check", wheel)
    try_first_example(wheel.name, programs / COMMAND, folder)


def try_archive(archive: Path, folder: Path) -> None:
    shutil.unpack_archive(archive, folder)
    (home,) = folder.iterdir()
    try_first_example(archive.name, home / COMMAND, home)


def try_git(profile: str, folder: Path) -> None:
    address = ["--git", ROOT.as_uri(), "--rev", run("git", "rev-parse", "HEAD").decode().strip()]
    run("cargo", "install", "--locked", "--profile", profile, "--root", folder, *address, "hapscope")
    try_first_example(ROOT.as_uri(), folder / "bin" / COMMAND, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "target/dist")
    parser.add_argument("--profile", default="release", help="a dev build is quicker, and works only beside its source")
    parser.add_argument("--git", action="store_true", help="also try `cargo install --git`, which builds again")
    arguments = parser.parse_args()
    output: Path = arguments.output.resolve()
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="hapscope-") as name:
        scratch = Path(name)
        wheel = build_wheel(arguments.profile, scratch, output)
        try_wheel(wheel, scratch / "from wheel")
        try_archive(build_archive(wheel, scratch, output), scratch / "from archive")
        if arguments.git:
            try_git(arguments.profile, scratch / "from git")


if __name__ == "__main__":
    main()
