"""What the recipes share: their arguments, a release's tables, and a model's likelihood of drafts."""

import argparse
import json
from pathlib import Path

import torch
from datasets import Dataset, load_dataset
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

PROTOTYPES = ["fast-agency", "lore-slowburn", "consistency-first"]


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("release", type=Path, help="a release's folder")
    parser.add_argument("--model", help="a Hugging Face name or a folder (default: the model that wrote it)")
    return parser


def table(release: Path, name: str, split: str) -> Dataset:
    files = json.loads((release / "public_manifest.json").read_text())["files"]
    if not any(file["table"] == name and file["split"] == split for file in files):
        raise SystemExit(f"{release} has no {split} rows of {name}. See docs/writing.md for what gives them.")
    return load_dataset(str(release.resolve()), name, split=split)


def base_model(args: argparse.Namespace) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    name = args.model or json.loads((args.release / "writing.json").read_text())["generated_by"]
    device = torch.accelerator.current_accelerator(True)
    try:
        # A CPU trains slowly in 16 bits, and a GPU has no room for a large model in 32.
        model = AutoModelForCausalLM.from_pretrained(name, dtype="auto" if device else torch.float32)
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise SystemExit(f"Cannot load {name}: {cause}\nName a text-only chat model with --model.") from error
    return model.to(device or "cpu"), tokenizer


def likelihoods(
    model: PreTrainedModel,
    tokenizer: PreTrainedTokenizerBase,
    prompt: list[dict],
    drafts: list[str],
    prefix: torch.Tensor | None = None,
) -> tuple[torch.Tensor, torch.Tensor]:
    """Each draft's log-probability and its number of tokens. `prefix` is embeddings to put before the prompt."""
    ids = tokenizer.apply_chat_template(prompt, add_generation_prompt=True, return_tensors="pt")["input_ids"]
    embedded = model.get_input_embeddings()(ids.to(model.device))
    if prefix is not None:
        embedded = torch.cat([prefix[None].to(embedded.dtype), embedded], dim=1)
    # The prompt is read once for all its drafts.
    read = model(inputs_embeds=embedded, use_cache=True, logits_to_keep=1)
    read.past_key_values.batch_repeat_interleave(len(drafts))
    batch = tokenizer(
        drafts, add_special_tokens=False, padding=True, padding_side="right", return_tensors="pt"
    )
    tokens, real = batch["input_ids"].to(model.device), batch["attention_mask"].to(model.device)
    later = model(input_ids=tokens, past_key_values=read.past_key_values).logits[:, :-1]
    logits = torch.cat([read.logits.expand(len(drafts), -1, -1), later], dim=1)
    each = logits.float().log_softmax(-1).gather(2, tokens[..., None])[..., 0]
    return (each * real).sum(1), real.sum(1)
