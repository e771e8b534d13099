"""Trains a User-LLM prefix (Ning et al. 2024): a map from a reader's ESUS embedding to a frozen model's input."""

from pathlib import Path

import torch
from common import arguments, base_model, likelihoods, table
from safetensors.torch import load_file, save_file

TOKENS = 4
BETA = 0.1
FILE = "prefix.safetensors"


def prefix_of(weights: dict[str, torch.Tensor], embedding: list[float]) -> torch.Tensor:
    standard = (weights["map"].new_tensor(embedding) - weights["mean"]) / weights["spread"]
    return weights["start"] + weights["map"] @ standard


def load(folder: Path, device: torch.device) -> dict[str, torch.Tensor]:
    return load_file(folder / FILE, str(device))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("out", type=Path, help="the folder for the prefix")
    parser.add_argument("--steps", type=int, help="pairs to learn from (default: all)")
    parser.add_argument("--rate", type=float, default=2e-3)
    args = parser.parse_args()

    rows = table(args.release, "dpo", "train").shuffle(seed=0)
    model, tokenizer = base_model(args)
    model.requires_grad_(False)
    people = torch.tensor(list(rows["user_embedding"]), device=model.device)
    if people.numel() == 0:
        parser.error("the release has no embeddings: build it with `train`")
    newline = tokenizer("\n", add_special_tokens=False)["input_ids"][-1:] * TOKENS
    start = model.get_input_embeddings().weight[newline].clone()
    weights = {
        "mean": people.mean(0),
        "spread": people.std(0, correction=0) + 1e-3,
        "start": start,
        "map": start.new_zeros(*start.shape, people.shape[1]).requires_grad_(),
    }
    optimiser = torch.optim.Adam([weights["map"]], lr=args.rate)
    for row in rows.take(min(args.steps or len(rows), len(rows))):
        pair = [row[side][0]["content"] for side in ["chosen", "rejected"]]
        # DPO's loss. Its reference is the prefix of the average reader.
        with torch.no_grad():
            usual, _ = likelihoods(model, tokenizer, row["prompt"], pair, start)
        own, _ = likelihoods(model, tokenizer, row["prompt"], pair, prefix_of(weights, row["user_embedding"]))
        chosen, rejected = own - usual
        loss = -torch.nn.functional.logsigmoid(BETA * (chosen - rejected))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        print({"loss": round(loss.item(), 4)})
    args.out.mkdir(parents=True, exist_ok=True)
    save_file(weights, args.out / FILE)


if __name__ == "__main__":
    main()
