"""The package against the real command. test/services/python.test.ts runs this, and sets what it reads."""

import gc
import json
import os
import pickle
import signal
import subprocess
import sys
import time
import unittest
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import gymnasium
import psutil
from gymnasium.utils.env_checker import check_env

from novel_feedback import ClosedLoop, Failure, Observer, WritingReward, command
from novel_feedback._observer import WISHES

RELEASE = os.environ["RELEASE"]
#: What the TypeScript library and schemas gave.
EXPECTED = json.loads(Path(os.environ["EXPECTED"]).read_text())
CHOOSE, WRITE = "NovelFeedback/Choose-v0", "NovelFeedback/Write-v0"
long_form = unittest.skipUnless(os.environ.get("SWEEP"), "it starts many processes")


def played(env, seed, actions):
    """An episode in the form that the library gives it."""
    observation, info = env.reset(seed=seed)
    episode = [{"start": info["start"], "offer": info["offer"]}]
    for action in actions:
        observation, reward, done, truncated, info = env.step(action)
        assert observation in env.observation_space and not truncated
        episode.append({**info, "reward": reward, "done": done})
    return episode


def commands(parent=None):
    return [child for child in psutil.Process(parent).children() if child.cmdline()[-1:] == ["loop"]]


class Environments(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.choose = gymnasium.make(CHOOSE, release=RELEASE)
        cls.write = gymnasium.make(WRITE, release=RELEASE)
        cls.addClassCleanup(cls.choose.close)
        cls.addClassCleanup(cls.write.close)

    def test_gymnasium_accepts_both_without_a_warning(self):
        for env in [self.choose, self.write]:
            with warnings.catch_warnings():
                warnings.simplefilter("error")
                warnings.filterwarnings("ignore", "(?s).*This ends the episode")
                check_env(env.unwrapped)

    def test_a_seed_gives_the_librarys_episode(self):
        for env, name in [(self.choose, "choose"), (self.write, "write")]:
            seed, actions, episode = (EXPECTED[name][key] for key in ["seed", "actions", "episode"])
            self.assertEqual(played(env, seed, actions), episode)
            with self.assertRaises(gymnasium.error.ResetNeeded):
                env.step(actions[0])

    def test_the_observation_shows_what_the_reader_asked_for(self):
        self.assertEqual(json.loads(json.dumps(WISHES)), EXPECTED["wishes"])
        begun, step = EXPECTED["choose"]["episode"][:2]
        said = {"rating": None, "tags": ["tension_stressful"], "stated_preferences": []}
        observer = Observer(begun["start"])
        observer.observe({**step["event"], "observed_feedback": {"explicit": said}})
        self.assertEqual(list(observer.observation(step["offer"])[44:52]), [0, 0, 0, 0, 0, -0.5, 0, 0])

    def test_an_action_outside_the_space_is_an_error(self):
        for env, action in [(self.choose, -1), (self.choose, 8), (self.choose, 1.5), (self.write, None)]:
            env.reset(seed=0)
            with self.assertRaisesRegex((ValueError, TypeError), "An action is"):
                env.unwrapped.step(action)

    @long_form
    def test_they_run_side_by_side(self):
        for name, task, mode in [(CHOOSE, "choose", "sync"), (WRITE, "write", "async")]:
            seed, actions, episode = (EXPECTED[task][key] for key in ["seed", "actions", "episode"])
            more = {"shared_memory": False} if mode == "async" else {}
            both = gymnasium.make_vec(name, 2, mode, more, release=RELEASE, readers=seed + 1)
            self.addCleanup(both.close)
            both.reset(seed=seed - 1)
            events = [both.step([action] * 2)[4]["event"][1] for action in actions]
            self.assertEqual(events, [step["event"] for step in episode[1:]])

    def test_held_out_readers_come_in_order_and_pay_at_the_end(self):
        with gymnasium.make(WRITE, release=RELEASE, split="test", readers=3, turns=2) as env:
            self.assertEqual([env.reset()[1]["reader"] for _ in range(4)], [0, 1, 2, 0])
            text = EXPECTED["write"]["actions"][0]
            _, first, last = played(env, 0, [text, text])
            self.assertEqual([first["reward"], last["reward"]], [0, last["return"]])
            with self.assertWarnsRegex(UserWarning, r"empty text, on turn 2 of reader r_\w+"):
                _, _, refused = played(env, 0, [text, ""])
            self.assertEqual(
                [refused["reward"], refused["done"]], [2 * env.unwrapped.loop.least_reward, True]
            )

    def test_giving_up_is_worse_than_writing_badly(self):
        seed, [text, *_] = EXPECTED["write"]["seed"], EXPECTED["write"]["actions"]
        garbled = " ".join(sorted(text.split()))
        total = lambda actions: sum(step["reward"] for step in played(self.write, seed, actions)[1:])
        with warnings.catch_warnings(action="ignore"):
            for turns in range(5):
                self.assertLess(total([garbled] * turns + [""]), total([garbled] * 5))


class Reward(unittest.TestCase):
    def test_prose_beats_nonsense_and_nonsense_beats_a_refusal(self):
        reward = WritingReward(RELEASE, language="en")
        self.addCleanup(reward.loop.close)
        history = reward.loop.reset(0, after=4)["history"]
        prose = history[3]["text"]
        refused = ["", "Too short.", prose * 9, "他走进了房间。" * 40, "\ud800"]
        texts = [prose, " ".join(sorted(prose.split())), prose, *refused]
        logged = {}
        columns = {"reader": [0] * len(texts), "after": [3] * len(texts), "log_metric": logged.__setitem__}
        good, poor, again, *floors = reward(completions=texts, **columns)
        self.assertEqual(again, good)
        self.assertGreater(good, poor)
        self.assertGreater(poor, floors[0])
        self.assertEqual(floors, [reward.loop.least_reward] * len(refused))
        self.assertEqual(logged, {"refused": len(refused) / len(texts)})
        with self.assertRaises(Failure):
            reward(completions=[prose], reader=[-1], after=[3])

        [row] = reward.prompts(1)
        prompt = row["prompt"][0]["content"]
        self.assertIn(history[2]["text"], prompt)
        self.assertNotIn(prose, prompt)
        for one in history[:3]:
            for tag in one["event"]["observed_feedback"]["explicit"]["tags"]:
                self.assertIn(tag, prompt)


class Process(unittest.TestCase):
    @long_form
    def test_a_refused_answer_uses_no_turn_and_a_lost_process_is_replaced(self):
        loop = ClosedLoop(RELEASE, readers=2)
        begun = loop.reset(1)
        with self.assertRaisesRegex(Failure, "on turn 1 of reader") as refusal:
            loop.step({"chapter_id": "none"})
        self.assertEqual(refusal.exception.code, "agent_failed")
        self.assertEqual(loop.step(Observer.answer(begun["offer"], 0))["event"]["turn"], 1)

        copy = pickle.loads(pickle.dumps(loop))
        [process] = commands()
        process.send_signal(signal.SIGSTOP)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with self.assertRaises(KeyboardInterrupt):
            loop.reset(0)
        self.assertEqual(commands(), [])

        self.assertEqual(copy.reset(1), begun)
        commands()[0].kill()
        with self.assertRaisesRegex(Failure, "ended with status -9"):
            copy.reset(1)
        self.assertEqual(loop.reset(1), begun)
        del loop, refusal
        gc.collect()
        self.assertEqual(commands(), [])

    def test_a_killed_client_leaves_no_process(self):
        script = "import novel_feedback, sys; loop = novel_feedback.ClosedLoop(sys.argv[1], readers=1); print(); input()"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-uc", script, RELEASE], **pipes) as client:
            client.stdout.readline()
            [process] = commands(client.pid)
            client.kill()
        deadline = time.monotonic() + 60
        try:
            while process.status() != psutil.STATUS_ZOMBIE:
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.05)
        except psutil.NoSuchProcess:
            pass

    def test_a_failure_has_the_commands_code(self):
        with TemporaryDirectory() as store:
            for call in [
                lambda: ClosedLoop("none@1.0.0", store=store),
                lambda: command("verify", "none@1.0.0", "--store", store),
            ]:
                with self.assertRaisesRegex(Failure, "none") as failure:
                    call()
                self.assertEqual(failure.exception.code, "not_found")
        self.assertEqual(commands(), [])

    def test_it_says_what_is_missing(self):
        node = lambda name: "/bin/node" if name == "node" else None
        for which, named, message in [
            (lambda _: None, "", "Node is not on PATH.\nInstall Node 20.19"),
            (node, "", "command is not installed.\nRun `npm ci && npm link`"),
            (node, "nowhere.js", "NOVEL_FEEDBACK is nowhere.js, which is not a file"),
        ]:
            with (
                mock.patch("shutil.which", which),
                mock.patch.dict(os.environ, NOVEL_FEEDBACK=named),
                self.assertRaisesRegex(Failure, message),
            ):
                gymnasium.make(CHOOSE, release=RELEASE)
