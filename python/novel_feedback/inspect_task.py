"""The Inspect task: `inspect eval novel_feedback/single_updates -T release=sample@latest --model MODEL`."""

import contextlib
import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from ._command import Failure, Json, command
from ._update_prompt import update_prompt

try:
    from inspect_ai import Task, task
    from inspect_ai.dataset import Sample
    from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
    from inspect_ai.solver import TaskState, generate
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'This needs Inspect. In a clone, run: pip install "./python[inspect]"'
    ) from error

TABLE = "single_updates"


@task
def single_updates(release: str, split: str = "test", store: str | None = None) -> Task:
    """Given a reader's feedback so far, predict the update to an agent's state."""
    where = [] if store is None else ["--store", store]
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        # Its address, since `@latest` could name another release by the time that the answers are scored.
        address = command("pull", release, copy, "--table", TABLE, "--split", split, *where)["release"]
        samples = [_sample(row) for row in _rows(copy / "data" / TABLE)]
    return Task(
        dataset=samples,
        solver=generate(),
        scorer=updates(),
        metrics=[scores(address, ["--split", split, *where])],
    )


def _rows(folder: Path) -> Iterator[Json]:
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path) as lines:
            yield from map(json.loads, lines)


def _sample(row: Json) -> Sample:
    gold = json.dumps(row["gold_agent_state_update"], ensure_ascii=False)
    return Sample(update_prompt(row), id=row["example_id"], target=gold)


def _last_list(text: str) -> list[Any] | None:
    """Models put words, reasoning or a code fence around their JSON."""
    found, end = None, 0
    for opening in re.finditer(r"\[(?=\s*[{\]])", text):
        if opening.start() >= end:
            with contextlib.suppress(ValueError, RecursionError):
                found, end = json.JSONDecoder().raw_decode(text, opening.start())
    return found


@scorer(metrics=[])
def updates() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        found = _last_list(state.output.completion)
        return Score(
            value=int(found is not None),
            answer=json.dumps(found, ensure_ascii=False),
            explanation="1 if the answer holds a JSON list. The metrics say how good the lists are.",
            metadata={"epoch": state.epoch},
        )

    return score


@metric(scores="unreduced")
def scores(release: str, flags: list[str]) -> Metric:
    """`effect` and macro-F1 are no means of examples' scores, so the command is given all the answers at once."""

    def compute(scores: list[SampleScore]) -> Value:
        epochs: dict[int, Json] = {}
        for one in scores:
            answers = epochs.setdefault((one.score.metadata or {}).get("epoch", 1), {})
            answers[str(one.sample_id)] = json.loads(one.score.answer or "null")
        each = [_figures(release, flags, answers) for answers in epochs.values()]
        names = [name for name in each[0] if all(name in figures for figures in each)] if each else []
        # The mean of several epochs' intervals is not an interval of their mean.
        kept = [name for name in names if len(each) == 1 or not name.startswith("effect_")]
        return {name: mean(figures[name] for figures in each) for name in kept}

    return compute


def _figures(release: str, flags: list[str], answers: Json) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        predictions, ids = Path(folder, "predictions.jsonl"), Path(folder, "ids.txt")
        lines = [json.dumps({"example_id": name, "updates": given}) for name, given in answers.items()]
        predictions.write_text("\n".join(lines))
        # Without the ids, the examples that --limit left out would count as wrong.
        ids.write_text("\n".join(answers))
        try:
            result = command("score", release, predictions, "--table", TABLE, "--only", ids, *flags)
        except Failure as error:
            if "line" not in error.problems[0]:
                raise
            # No line was usable, and an answer that is missing is wrong and gains nothing.
            return {"effect": 0, "accuracy": 0, "macro_f1": 0, "malformed": 1}
    low, high = result["effect"]["interval"] or (None, None)
    figures = {"effect": result["effect"]["value"], "effect_low": low, "effect_high": high, **result["exact"]}
    figures["malformed"] = result["bad_lines"]["count"] / len(answers)
    return {name: value for name, value in figures.items() if value is not None}
