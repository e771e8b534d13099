"""Finds and runs the `novel-feedback` command, which does all of the work."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]
StrPath = str | os.PathLike[str]

INSTALL = (
    "Run `npm ci && npm link` in a clone of novel-feedback, or `npm install` its git URL in this folder, "
    "or set NOVEL_FEEDBACK to its dist/cli/main.js."
)


class Failure(Exception):
    """An error that the command can explain. `problems` is what `--json` prints as `errors`."""

    def __init__(self, problems: list[Json]) -> None:
        super().__init__(problems)
        self.problems = problems
        self.code: str = problems[0]["code"]

    def __str__(self) -> str:
        parts = ([one["message"], *one.get("details", []), one.get("hint")] for one in self.problems)
        return "\n".join(line for lines in parts for line in lines if line)


def failure(code: str, message: str, hint: str) -> Failure:
    return Failure([{"code": code, "message": message, "hint": hint}])


def program() -> list[str]:
    """The words that start the command: NOVEL_FEEDBACK, else the nearest node_modules, else PATH."""
    node = shutil.which("node")
    if not node:
        raise failure("not_found", "Node is not on PATH.", f"Install Node 20.19 or later. {INSTALL}")
    if named := os.environ.get("NOVEL_FEEDBACK"):
        if not Path(named).is_file():
            raise failure("not_found", f"NOVEL_FEEDBACK is {named}, which is not a file.", INSTALL)
        return [node, os.path.abspath(named)]
    for folder in [Path.cwd(), *Path.cwd().parents]:
        if (main := folder / "node_modules/novel-feedback/dist/cli/main.js").is_file():
            return [node, str(main)]
    if found := shutil.which("novel-feedback"):
        return [found]
    raise failure("not_found", "The novel-feedback command is not installed.", INSTALL)


def ended(status: int) -> Failure:
    return failure(
        "stopped",
        f"The novel-feedback command ended with status {status}, and gave no answer.",
        "It needs Node 20.19 or later, and must be of the same version as this package.",
    )


def command(*args: StrPath) -> Any:
    """Runs a command and gives what it prints with `--json`: `command("build")["release"]`."""
    words = [*program(), *args, "--json"]
    done = subprocess.run(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=False)
    if not done.stdout:
        raise ended(done.returncode)
    result = json.loads(done.stdout)
    if done.returncode != 0 and "errors" in result:
        raise Failure(result["errors"])
    return result
