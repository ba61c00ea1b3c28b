"""The browser's `cv2` has all that the engine calls. This reads the sources, and so needs no Node."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STAND_IN = ROOT / "website" / "python" / "cv2"
IN_THE_BROWSER = ("vision/app", "vision/core", "vision/live", "vision/recognise")


def engine_sources():
    """All but the pictures of `--debug`, which only the command draws."""
    files = [file for folder in IN_THE_BROWSER for file in (ROOT / folder).rglob("*.py")]
    files += [ROOT / "vision/load/arrays.py", *STAND_IN.parent.glob("*.py")]
    return {file: file.read_text("utf-8") for file in files if "debug" not in str(file.relative_to(ROOT))}


def offered():
    """The arguments of each function of the stand-in."""
    rooms = (file for file in STAND_IN.glob("*.py") if file.stem not in ("bridge", "kernels"))
    nodes = (node for file in rooms for node in ast.parse(file.read_text("utf-8")).body)
    return {
        node.name: node.args for node in nodes if isinstance(node, ast.FunctionDef) and node.name[0] != "_"
    }


def cv2_name(node):
    is_cv2 = isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "cv2"
    return node.attr if is_cv2 else None


def lacking(source, functions):
    """What a source asks of cv2 in vain. The build supplies every constant."""
    import cv2

    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module == "cv2":
            yield "from cv2 import"
        elif (name := cv2_name(node)) and name not in functions and type(getattr(cv2, name)) is not int:
            yield name
        elif isinstance(node, ast.Call) and (name := cv2_name(node.func)) in functions:
            arguments = functions[name]
            known = {each.arg for each in arguments.args + arguments.kwonlyargs}
            yield from (f"{name}({word.arg}=)" for word in node.keywords if word.arg not in {None, *known})
            if len(node.args) > len(arguments.args):
                yield f"{name} with {len(node.args)} arguments"


def test_the_engine_calls_nothing_that_the_stand_in_lacks():
    functions = offered()
    missing = {
        (file.name, what) for file, source in engine_sources().items() for what in lacking(source, functions)
    }
    assert not missing, "add these to website/python/cv2, with a case in tests/site/test_stand_in.py"


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("cv2.resize(a, b, interpolation=cv2.INTER_CUBIC)", []),
        ("cv2.grabCut(a)", ["grabCut"]),
        ("fit = cv2.findFundamentalMat", ["findFundamentalMat"]),
        ("cv2.blur(a, b, anchor=c)", ["blur(anchor=)"]),
        ("cv2.transpose(a, b)", ["transpose with 2 arguments"]),
    ],
)
def test_a_lack_is_noticed(source, found):
    assert list(lacking(source, offered())) == found
