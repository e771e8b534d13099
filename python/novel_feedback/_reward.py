"""A reward function in the form that TRL's GRPOTrainer takes, with its prompts."""

from collections.abc import Callable, Sequence
from typing import Any

from ._command import Failure, Json, StrPath
from ._loop import REFUSED, ClosedLoop
from ._prompts import writing_prompt


class WritingReward:
    """How much a training reader enjoys each completion, as the next passage of their novel.

    reward = WritingReward("sample@latest")
    GRPOTrainer(model, reward_funcs=reward, train_dataset=Dataset.from_list(reward.prompts(1000)))
    """

    def __init__(self, release: StrPath, **options: Any) -> None:
        """The options are ClosedLoop's, such as `language` and `store`."""
        self.loop = ClosedLoop(release, task="write", split="train", **options)

    def prompts(self, count: int, *, after: int = 3) -> list[Json]:
        """A row for each of `count` readers, with their feedback on `after` passages by the author."""
        rows: list[Json] = []
        for reader in range(count):
            begun = self.loop.reset(reader, after=after)
            content = writing_prompt(begun["start"], begun.get("history", []))
            rows.append({"prompt": [{"role": "user", "content": content}], "reader": reader, "after": after})
        return rows

    def __call__(
        self,
        completions: Sequence[str | list[Json]],
        reader: Sequence[int],
        after: Sequence[int],
        log_metric: Callable[[str, float], None] | None = None,
        **_: Any,
    ) -> list[float]:
        """Each completion meets its reader afresh, with the same luck. A refused one gets the least reward."""
        rewards = [self._reward(*one) for one in zip(completions, reader, after, strict=True)]
        if log_metric:
            log_metric("refused", rewards.count(None) / len(rewards))
        # TRL would leave a None out, which is better for the model than a low reward.
        return [self.loop.least_reward if reward is None else reward for reward in rewards]

    def _reward(self, completion: str | list[Json], reader: int, after: int) -> float | None:
        text = completion if isinstance(completion, str) else completion[-1].get("content") or ""
        self.loop.reset(reader, after=after)
        try:
            return float(self.loop.step({"text": text})["reward"])
        except Failure as error:
            if error.code != REFUSED:
                raise
            return None
