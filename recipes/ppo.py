"""Trains Stable-Baselines3's PPO, with its default settings, on Choose-v0. ppo_agent.py plays the result."""

import argparse
import contextlib

import gymnasium
import torch
from stable_baselines3 import PPO

import novel_feedback  # noqa: F401

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("release", help="a release's folder, or dataset@version in ./store")
parser.add_argument("--steps", type=int, default=330_000)
args = parser.parse_args()

torch.set_num_threads(1)
env = gymnasium.make("NovelFeedback/Choose-v0", release=args.release, split="train")
model = PPO("MlpPolicy", env, seed=0, device="cpu")
with contextlib.suppress(KeyboardInterrupt):
    model.learn(args.steps)
model.save("ppo.zip")
env.close()
print(f"Trained for {model.num_timesteps} steps, and saved ppo.zip.")
