"""Plays ppo.zip: novel-feedback evaluate RELEASE --agent recipes/ppo_agent.py --against random --fresh"""

import json
import sys

import torch
from stable_baselines3 import PPO

from novel_feedback import Observer

torch.set_num_threads(1)
model = PPO.load("ppo.zip", device="cpu")
for line in sys.stdin.buffer:
    message = json.loads(line)
    if message["type"] == "start":
        observer = Observer(message)
    elif message["type"] == "observe":
        observer.observe(message["event"])
    elif message["type"] == "choose":
        action, _ = model.predict(observer.observation(message), deterministic=True)
        print(json.dumps(observer.answer(message, int(action))), flush=True)
