"""Checks that every supported Python installs setfinder from wheels alone on every supported system.

An installer takes each package's newest release, and compiles it if that has no fitting wheel. So the
dependencies are resolved twice for each target, freely and from wheels only, and the two must agree.
Nothing is installed. Needs uv and the package index.
"""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHON = "Programming Language :: Python :: 3."
# uv's name for each system, and the version of macOS.
SYSTEMS = {
    "Linux": ("x86_64-manylinux_2_28", ""),
    "Raspberry Pi": ("aarch64-manylinux_2_31", ""),
    "Windows": ("x86_64-pc-windows-msvc", ""),
    "Windows on ARM": ("aarch64-pc-windows-msvc", ""),
    **{f"macOS {n}": ("aarch64-apple-darwin", f"{n}.0") for n in (13, 14, 15)},
    **{f"macOS {n} on Intel": ("x86_64-apple-darwin", f"{n}.0") for n in (13, 14, 15)},
}


def resolve(requirements: list[str], python: str, system: str, *options: str) -> set[str]:
    platform, macos = SYSTEMS[system]
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--no-header", "--no-annotate", *options]
    command += ["--python", sys.executable, "--python-version", python, "--python-platform", platform]
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {})
    done = subprocess.run(
        command, input="\n".join(requirements), env=environment, capture_output=True, text=True
    )
    if done.returncode:
        raise LookupError(done.stderr.strip())
    return set(done.stdout.split())


def fault(requirements: list[str], python: str, system: str) -> str:
    try:
        wheels = resolve(requirements, python, system, "--only-binary", ":all:")
        compiled = resolve(requirements, python, system) - wheels
    except LookupError as error:
        return str(error)
    return f"no wheel for {', '.join(sorted(compiled))}" if compiled else ""


def main() -> int:
    project = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]
    requirements = project["dependencies"] + project["optional-dependencies"]["heic"]
    pythons = [line.split()[-1] for line in project["classifiers"] if line.startswith(PYTHON)]
    faults = {
        (python, system): fault(requirements, python, system) for python in pythons for system in SYSTEMS
    }
    for (python, system), cause in faults.items():
        if cause:
            print(f"Python {python}, {system}: {cause}")
    good = sum(not cause for cause in faults.values())
    print(f"{good} of {len(faults)} targets install from wheels alone")
    return int(good < len(faults))


if __name__ == "__main__":
    sys.exit(main())
