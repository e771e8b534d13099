"""Simulated readers of novels. Importing this registers NovelFeedback/Choose-v0 and NovelFeedback/Write-v0."""

import gymnasium

from ._command import Failure, command
from ._loop import ClosedLoop
from ._observer import Observer
from ._reward import WritingReward

__all__ = ["ClosedLoop", "Failure", "Observer", "WritingReward", "command"]

gymnasium.register("NovelFeedback/Choose-v0", "novel_feedback._envs:ChooseEnv")
gymnasium.register("NovelFeedback/Write-v0", "novel_feedback._envs:WriteEnv")
