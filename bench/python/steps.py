"""Plays Choose-v0 as steps.mjs plays the library: RELEASE STEPS. Prints the seconds that the steps took."""

import sys
import time

import gymnasium

import novel_feedback  # noqa: F401

with gymnasium.make("NovelFeedback/Choose-v0", release=sys.argv[1]) as env:
    env.reset(seed=0)
    began = time.perf_counter()
    for step in range(int(sys.argv[2])):
        if env.step(step % 8)[2]:
            env.reset()
    print(time.perf_counter() - began)
