"""Scores adapters on each prototype's held-out choices, beside the base model and the preference as a prompt."""

import json
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import torch
import user_prefix
from common import PROTOTYPES, arguments, base_model, likelihoods, table
from peft import PeftModel

parser = arguments(__doc__)
parser.add_argument("adapters", type=Path, nargs="*", help="folders that lora.py or user_prefix.py wrote")
parser.add_argument("--prototypes", nargs="+", default=PROTOTYPES)
parser.add_argument("--split", default="test")
parser.add_argument("--chapters", type=int, help="score only so many chapters' drafts")
args = parser.parse_args()

chapters = defaultdict(list)
for row in table(args.release, "dpo", args.split).shuffle(seed=0):
    if row["prototype"] in args.prototypes:
        chapters[row["story_id"], row["user_id"], row["turn"]].append(row)

model, tokenizer = base_model(args)
prefixes, loras = {}, {}
for folder in args.adapters:
    if (folder / user_prefix.FILE).exists():
        prefixes[str(folder)] = user_prefix.load(folder, model.device)
        continue
    loras[str(folder)] = name = f"lora{len(loras)}"
    if len(loras) == 1:
        model = PeftModel.from_pretrained(model, folder, name)
    else:
        model.load_adapter(folder, name)


@torch.no_grad()
def scored(prompt: list[dict], drafts: list[str], lora: str | None = None, prefix=None) -> dict[str, tuple]:
    if lora:
        model.set_adapter(lora)
    with model.disable_adapter() if loras and not lora else nullcontext():
        totals, lengths = likelihoods(model, tokenizer, prompt, drafts, prefix)
    return dict(zip(drafts, zip(totals.tolist(), lengths.tolist(), strict=True), strict=True))


def told(prompt: list[dict], preference: str) -> list[dict]:
    """Where the pipeline puts a reader's rules: before the last line."""
    *lines, last = prompt[-1]["content"].split("\n")
    return [*prompt[:-1], {"role": "user", "content": "\n".join([*lines, preference, last])}]


# For a method and a prototype, by the reader whose story it is: right, pairs, the chosen's nats, their tokens.
sums = defaultdict(lambda: defaultdict(lambda: np.zeros(4)))
for (_, reader, _), rows in list(chapters.items())[: args.chapters]:
    prompt = rows[0]["prompt"]
    drafts = sorted({row[side][0]["content"] for row in rows for side in ["chosen", "rejected"]})
    base = scored(prompt, drafts)
    shared = {folder: (scored(prompt, drafts, name), base) for folder, name in loras.items()}
    average = {
        folder: scored(prompt, drafts, prefix=weights["start"]) for folder, weights in prefixes.items()
    }
    for prototype in {row["prototype"] for row in rows}:
        own = [row for row in rows if row["prototype"] == prototype]
        methods = {
            "base": (base, None),
            "text prompt": (scored(told(prompt, own[0]["preference"]), drafts), base),
        }
        for folder, weights in prefixes.items():
            prefix = user_prefix.prefix_of(weights, own[0]["user_embedding"])
            methods[folder] = (scored(prompt, drafts, prefix=prefix), average[folder])
        for method, (scores, reference) in (methods | shared).items():
            # A method prefers the draft that it makes likelier by more. The base model prefers the likelier a token.
            worth = {
                d: total - reference[d][0] if reference else total / n for d, (total, n) in scores.items()
            }
            for row in own:
                chosen, rejected = row["chosen"][0]["content"], row["rejected"][0]["content"]
                right = (1 + np.sign(worth[chosen] - worth[rejected])) / 2
                sums[method, prototype][reader] += [right, 1, -scores[chosen][0], scores[chosen][1]]

for (method, prototype), readers in sorted(sums.items()):
    values = np.array(list(readers.values()))
    right, pairs, nats, tokens = values.sum(0)
    resampled = values[np.random.default_rng(0).integers(len(values), size=(1000, len(values)))].sum(1)
    interval = np.quantile(resampled[:, 0] / resampled[:, 1], [0.025, 0.975]).round(3).tolist()
    figures = {"pairs": int(pairs), "accuracy": round(right / pairs, 3), "interval": interval}
    print(json.dumps({"method": method, "prototype": prototype, **figures, "nll": round(nats / tokens, 5)}))
