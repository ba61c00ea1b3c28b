import subprocess
import sys
import tomllib

import pytest

from tests.tables import ROOT


def modules_after(code):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT).stdout.split())


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    present = {".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("vision/**/*.py")}
    assert set(listed) == present | {"vision.models", "vision.samples"}


def test_core_needs_only_the_standard_library():
    names = [path.stem for path in ROOT.glob("vision/core/[a-z]*.py")]
    loaded = modules_after("; ".join(f"import vision.core.{name}" for name in names)) - modules_after("pass")
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"vision"}


@pytest.mark.parametrize(
    ("code", "spared"),
    [
        ("import vision.cli.check, vision.cli.analyse", {"numpy", "cv2", "PIL"}),
        ("import vision, vision.overlay; vision.analyse('samples/wood.jpg')", {"sklearn", "scipy", "tqdm"}),
    ],
)
def test_commands_load_only_what_they_use(code, spared):
    assert modules_after(code).isdisjoint(spared)


def test_a_checkout_finds_its_model_without_being_installed():
    command = [sys.executable, "-S", "-c", "import vision.models; print(vision.models.__file__)"]
    done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT)
    assert done.stdout.strip() == str(ROOT / "models" / "__init__.py")
