"""TRL and Inspect, as docs/python.md calls them. test/services/python.test.ts runs this."""

import copy
import gzip
import json
import os
import unittest
from pathlib import Path

import inspect_ai
import torch
from datasets import Dataset
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast
from trl import GRPOConfig, GRPOTrainer

from novel_feedback import WritingReward, command
from novel_feedback._update_prompt import update_prompt

RELEASE = os.environ["RELEASE"]


def rows(split):
    paths = sorted(Path(RELEASE, "data/single_updates").glob(f"{split}-*"))
    return [json.loads(line) for path in paths for line in gzip.decompress(path.read_bytes()).splitlines()]


class Grpo(unittest.TestCase):
    def test_it_moves_a_model(self):
        reward = WritingReward(RELEASE, language="en")
        self.addCleanup(reward.loop.close)
        prompts = reward.prompts(3)
        # A token is a word of the prompt, so even an untrained model writes passages that a reader is given.
        words = ["<end>", *sorted(set(prompts[0]["prompt"][0]["content"].split()))]
        by_word = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, unk_token="the"))
        by_word.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        tokenizer = PreTrainedTokenizerFast(
            tokenizer_object=by_word, eos_token="<end>", chat_template="{{ messages[0].content }}"
        )
        torch.manual_seed(0)
        sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
        model = LlamaForCausalLM(LlamaConfig(vocab_size=len(words), eos_token_id=0, **sizes))
        before = model.lm_head.weight.clone()
        settings = GRPOConfig(
            "grpo",
            max_steps=3,
            num_generations=4,
            per_device_train_batch_size=4,
            max_completion_length=110,
            learning_rate=0.01,
            logging_steps=1,
            save_strategy="no",
            use_cpu=True,
            bf16=False,
        )
        trainer = GRPOTrainer(
            model,
            reward_funcs=reward,
            args=settings,
            train_dataset=Dataset.from_list(prompts),
            processing_class=tokenizer,
        )
        trainer.train()
        steps = [step for step in trainer.state.log_history if "reward" in step]
        self.assertEqual(len(steps), 3)
        for step in steps:
            self.assertGreater(step["reward"], reward.loop.least_reward)
            self.assertLess(step["refused"], 1)
            self.assertGreater(step["grad_norm"], 0)
        self.assertFalse(torch.equal(before, model.lm_head.weight))


class Inspect(unittest.TestCase):
    def metrics(self, answer, **options):
        """`answer(row)` is the mock model's text."""
        asked = {update_prompt(row): row for row in rows("test")}

        def reply(messages, *_):
            output = ModelOutput.from_content("mockllm", answer(asked[messages[0].text]))
            # Without this, the mock would download a tokenizer to count with.
            output.usage = ModelUsage()
            return output

        [log] = inspect_ai.eval(
            "novel_feedback/single_updates",
            task_args={"release": RELEASE},
            model=get_model("mockllm/model", custom_outputs=reply, memoize=False),
            display="none",
            score_display=False,
            **options,
        )
        self.assertEqual(log.status, "success")
        return {name: metric.value for name, metric in log.results.scores[0].metrics.items()}

    def test_the_metrics_are_those_of_score(self):
        gold = {row["example_id"]: row["gold_agent_state_update"] for row in rows("test")}
        given = {name: gold[name] if n % 3 else [] for n, name in enumerate(gold)}
        given[min(gold)] = [{"target": "nowhere"}]
        lines = [json.dumps({"example_id": name, "updates": updates}) for name, updates in given.items()]
        Path("given.jsonl").write_text("\n".join(lines))
        due = command("score", RELEASE, "given.jsonl", "--table", "single_updates")
        wordy = lambda row: f"Not [] but [1]:\n```json\n{json.dumps(given[row['example_id']], indent=1)}\n```"
        metrics = self.metrics(wordy)
        self.assertLess(due["exact"]["accuracy"], 1)
        self.assertEqual({name: metrics[name] for name in due["exact"]}, due["exact"])
        self.assertEqual(metrics.get("effect"), due["effect"]["value"])
        self.assertEqual(metrics["malformed"], 1 / len(gold))

    @unittest.skipUnless(os.environ.get("SWEEP"), "only in the long form")
    def test_a_limit_scores_only_what_was_asked_and_each_epoch_counts(self):
        asked = []

        def right_once(row):
            asked.append(row["example_id"])
            first = asked.count(row["example_id"]) == 1
            return json.dumps(row["gold_agent_state_update"]) if first else "I cannot tell."

        metrics = self.metrics(right_once, limit=1, epochs=2)
        self.assertEqual([metrics["accuracy"], metrics["malformed"]], [0.5, 0.5])

    def test_a_prompt_fits_2000_tokens_and_shows_only_inputs(self):
        tokenizer = Tokenizer.from_file(os.environ["TOKENIZER"])
        examples = rows("train") + rows("test")
        self.assertEqual({row["language"] for row in examples}, {"en", "zh"})
        talkative = copy.deepcopy(max(examples, key=lambda row: row["turn"]))
        for event in talkative["history"]:
            event["observed_feedback"]["explicit"]["comment"] = "节奏太慢了，我快看不下去了。" * 3
        for row in [*examples, talkative]:
            prompt = update_prompt({name: row[name] for name in ["history", "agent_state_before"]})
            self.assertLessEqual(len(tokenizer.encode(prompt).ids), 2000)
            self.assertIn(f"The last turn:\n{row['turn']}. ", prompt)
