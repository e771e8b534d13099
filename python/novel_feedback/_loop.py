"""The library's `closedLoop`, from Python."""

import math
import os
from typing import Any, Literal, Self

from ._command import Failure, Json, StrPath
from ._connection import Connection

Split = Literal["train", "validation", "test", "all"]

#: The code of the Failure for a passage that no reader is given.
REFUSED = "agent_failed"

#: Enough that a learner seldom meets one twice.
TRAINING_READERS = 100_000


class ClosedLoop:
    """A release's simulated readers, a step at a time. Messages are the protocol's, as dicts.

    After `close`, an interrupt, a fork or pickling, `reset` starts a new process.
    """

    def __init__(
        self,
        release: StrPath,
        *,
        task: Literal["choose", "write"] = "choose",
        split: Split = "train",
        readers: int | None = None,
        language: Literal["en", "zh"] | None = None,
        reader_model: str | None = None,
        turns: int | None = None,
        store: StrPath | None = None,
    ) -> None:
        options = {
            "release": os.fspath(release),
            "task": task,
            "split": split,
            "readers": TRAINING_READERS if readers is None and split == "train" else readers,
            "language": language,
            "readerModel": reader_model,
            "turns": turns,
            "store": store and os.fspath(store),
        }
        self._open = {"type": "open", **_given(options)}
        self._folder = os.getcwd()
        self._connection: Connection | None = None
        opened = self._connect()[1]
        self.split = split
        self.readers: int = opened["readers"]
        #: No passage's reward is lower.
        self.least_reward: float = opened.get("least_reward", -math.inf)

    def reset(self, reader: int | None = None, *, after: int | None = None) -> Json:
        """Begins with a reader, numbered from 0, or with the next one. Gives `start` and `offer`.

        With `after`, the reader first reads so many of the author's passages, and `history` has them.
        """
        return self._ask({"type": "reset", **_given({"reader": reader, "after": after})})

    def step(self, answer: Json) -> Json:
        """Gives `event`, `reward`, `done`, and `offer` or `return`. A refused answer raises, and uses no turn."""
        return self._ask({"type": "step", "answer": answer})

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_connection": None}

    def _connect(self) -> tuple[Connection, Json]:
        connection = Connection(self._folder)
        opened = connection.ask(self._open)
        if "errors" in opened:
            connection.close()
            raise Failure(opened["errors"])
        self._connection = connection
        return connection, opened

    def _ask(self, request: Json) -> Json:
        connection = self._connection
        if not (connection and connection.usable):
            connection = self._connect()[0]
        reply = connection.ask(request)
        if "errors" in reply:
            raise Failure(reply["errors"])
        return reply


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
