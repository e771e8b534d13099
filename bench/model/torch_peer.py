"""Trains the recorded network in PyTorch on the recorded batches: torch_peer.py FOLDER EPOCHS THREADS."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import torch

OPS = {
    "add": torch.add,
    "sub": torch.sub,
    "mul": torch.mul,
    "div": torch.div,
    "matmul": torch.mm,
    "apply": lambda rows, squares: torch.bmm(rows[:, None], squares.view(*rows.shape, -1))[:, 0],
    "outer": lambda a, b: (a[:, :, None] * b[:, None]).flatten(1),
    "sum": lambda a: a.sum(1, keepdim=True),
    "sqrt": torch.sqrt,
    "relu": torch.relu,
    "sigmoid": torch.sigmoid,
    "log": torch.log,
    "softplus": torch.nn.functional.softplus,
    "swap": lambda a: a.roll(-1, 0),
}


def tensors(listed):
    return {
        one["name"]: torch.tensor(one["values"], dtype=torch.float32).view(-1, one["columns"])
        for one in listed
    }


def run(operations, values):
    for one in operations:
        values[one["output"]] = OPS[one["op"]](*[values[name] for name in one["inputs"]])
    return values


def loss_of(course, fixed, data, turns):
    first = run(course["first"], dict(fixed))
    state = {
        name: first[value].expand(course["size"], -1).contiguous() for name, value in course["state"].items()
    }
    loss = 0
    for turn in turns:
        values = run(course["step"], fixed | state | {name: rows[turn] for name, rows in data.items()})
        state = {name: values[value] for name, value in course["next"].items()}
        loss = loss + values[course["loss"]].sum()
    return loss


def main(folder, epochs, threads):
    torch.set_num_threads(threads)
    course = json.loads((folder / "course.json").read_text())
    weights = {name: value.requires_grad_() for name, value in tensors(course["weights"]).items()}
    fixed = weights | tensors(course["constants"])
    shape = (sum(course["lengths"]), course["size"], -1)
    data = {
        name: torch.from_numpy(np.fromfile(folder / name, np.float32)).view(shape)
        for name in course["inputs"]
    }
    ends = np.cumsum(course["lengths"])
    batches = [range(end - length, end) for end, length in zip(ends, course["lengths"], strict=True)]

    theirs = torch.autograd.grad(loss_of(course, fixed, data, batches[0]), list(weights.values()))
    theirs, ours = torch.cat([one.flatten() for one in theirs]), torch.tensor(course["gradient"])
    optimiser = torch.optim.Adam(weights.values(), lr=0.002, betas=(0.9, 0.99), fused=True)
    wall, cpu = time.perf_counter(), time.process_time()
    for turns in batches * epochs:
        optimiser.zero_grad()
        loss_of(course, fixed, data, turns).backward()
        optimiser.step()
    times = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
    print(json.dumps(times | {"gradient_error": float((theirs - ours).norm() / theirs.norm())}))


main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
