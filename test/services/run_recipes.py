"""Runs recipes on a release in one process, since importing PyTorch and TRL is slow. Prints each one's output."""

import contextlib
import io
import json
import runpy
import sys
from pathlib import Path

recipes = Path(__file__).parents[2] / "recipes"
sys.dont_write_bytecode = True
sys.path.insert(0, str(recipes))
release, *commands = sys.argv[1:]
outputs = []
for command in commands:
    recipe, *args = command.split()
    sys.argv = [recipe, release, *args]
    with contextlib.redirect_stdout(io.StringIO()) as output:
        runpy.run_path(str(recipes / recipe), run_name="__main__")
    outputs.append(output.getvalue())
print(json.dumps(outputs))
