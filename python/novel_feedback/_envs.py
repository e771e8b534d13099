"""The two Gymnasium environments. Their arguments are ClosedLoop's."""

import warnings
from collections import UserDict
from typing import Any, Literal, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._command import Failure, Json, StrPath
from ._loop import REFUSED, ClosedLoop
from ._observer import BOUND, CANDIDATES, SIZE, Observer
from ._prompts import writing_prompt

Observation = TypeVar("Observation")
Action = TypeVar("Action")


class Message(UserDict[str, Any]):
    """Vector environments split a plain dict into arrays, typed by their first value. A rating may be None."""

    def __init__(self, data: Json) -> None:
        self.data = data


class ReadersEnv(gymnasium.Env[Observation, Action]):
    def __init__(self, release: StrPath, task: Literal["choose", "write"], options: Json) -> None:
        # Trainers pass it to every environment. There is nothing to draw.
        options.pop("render_mode", None)
        self.loop = ClosedLoop(release, task=task, **options)
        self._reader = -1
        self._offer: Json | None = None

    def _begin(self, seed: int | None) -> Json:
        """A seed is the number of a reader, as in the library's `reset(n)`."""
        super().reset(seed=seed)
        if seed is not None:
            self._reader = seed % self.loop.readers
        elif self.loop.split == "train":
            # Not the next one: parallel environments get seeds in a row, and would all meet the same readers.
            self._reader = int(self.np_random.integers(self.loop.readers))
        else:
            self._reader = (self._reader + 1) % self.loop.readers
        begun = self.loop.reset(self._reader)
        self._offer = begun["offer"]
        return {"reader": self._reader, "start": Message(begun["start"]), "offer": Message(begun["offer"])}

    def _take(self, answer: Json) -> tuple[float, bool, Json]:
        step = self.loop.step(answer)
        self._offer = step.get("offer")
        rest = {"offer": Message(self._offer)} if self._offer else {"return": float(step["return"])}
        return float(step["reward"]), step["done"], {"event": Message(step["event"]), **rest}

    def _current_offer(self) -> Json:
        if not self._offer:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset() first.")
        return self._offer

    def close(self) -> None:
        self.loop.close()


class ChooseEnv(ReadersEnv[NDArray[np.float32], np.int64]):
    def __init__(self, release: StrPath, **options: Any) -> None:
        super().__init__(release, "choose", options)
        self.observation_space = spaces.Box(-BOUND, BOUND, (SIZE,), np.float32)
        self.action_space = spaces.Discrete(2 * CANDIDATES)

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[NDArray[np.float32], Json]:
        info = self._begin(seed)
        self._observer = Observer(info["start"])
        return self._observer.observation(self._offer), info

    def step(self, action: np.int64) -> tuple[NDArray[np.float32], float, bool, bool, Json]:
        reward, done, info = self._take(Observer.answer(self._current_offer(), action))
        self._observer.observe(info["event"].data)
        return self._observer.observation(self._offer), reward, done, False, info


class AnyText(spaces.Space[str]):
    """Holds every string. Gymnasium's Text holds only the characters that it lists."""

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return "".join(
            self.np_random.choice(list("abcdefghijklmnopqrstuvwxyz .\n"), self.np_random.integers(2000))
        )

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)


class WriteEnv(ReadersEnv[str, str]):
    def __init__(self, release: StrPath, **options: Any) -> None:
        super().__init__(release, "write", options)
        self.observation_space, self.action_space = AnyText(), AnyText()
        self._warned = False

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[str, Json]:
        info = self._begin(seed)
        self._start: Json = info["start"]
        self._history: list[Json] = []
        return writing_prompt(self._start, self._history), info

    def step(self, action: str) -> tuple[str, float, bool, bool, Json]:
        self._current_offer()
        if not isinstance(action, str):
            raise TypeError(f"An action is the passage as a str, not {type(action).__name__}.")
        try:
            reward, done, info = self._take({"text": action})
        except Failure as error:
            if error.code != REFUSED:
                raise
            return self._refuse(error)
        self._history.append({"text": action, "event": info["event"]})
        return writing_prompt(self._start, self._history), reward, done, False, info

    def _refuse(self, error: Failure) -> tuple[str, float, bool, bool, Json]:
        """Every turn that has not been paid gets the least reward, so that giving up never beats writing."""
        if not self._warned:
            warnings.warn(f"{error}\nThis ends the episode. Later refusals are only in info.", stacklevel=3)
        self._warned, self._offer = True, None
        unpaid = self._start["turns"] - (len(self._history) if self.loop.split == "train" else 0)
        prompt = writing_prompt(self._start, self._history)
        return prompt, float(unpaid * self.loop.least_reward), True, False, {"refused": str(error)}
