"""A writer that learns from feedback, on any OpenAI-compatible server. Copy it, and change `Writer`.

novel-feedback evaluate sample@latest --task write --agent writer.py --concurrency 4 \\
  --writer-endpoint http://localhost:8080/v1 --writer-model my-model  # with a key, if any, in WRITER_KEY
"""

import json
import os
import re
import sys
import urllib.error
import urllib.request
from collections import Counter

# A rule, the tags that speak for it, and how to say it to a model.
RULES = {
    ("pacing_speed", "more"): ("pacing_slow pacing_brisk", "Keep it fast, with short sentences and action."),
    ("pacing_speed", "less"): ("pacing_rushed pacing_unhurried", "Slow down, and linger over details."),
    ("agency", "more"): ("lead_passive lead_decisive", "Have the lead decide and act."),
    ("agency", "less"): ("lead_overbearing lead_observant", "Have the lead watch and wait."),
    ("female_agency", "more"): ("women_sidelined women_in_charge", "Have a woman take charge."),
    ("female_agency", "less"): ("women_overplayed men_in_focus", "Keep the men in focus."),
    ("lore_density", "more"): ("lore_thin lore_rich", "Explain this world's history and customs."),
    ("lore_density", "less"): ("lore_heavy lore_light", "Leave out history and explanation."),
    ("continuity_risk", "more"): ("cast_stale cast_fresh", "Bring in new characters."),
    ("continuity_risk", "less"): ("cast_jumps cast_consistent", "Keep to the characters we know."),
    ("tension", "more"): ("tension_flat tension_gripping", "Make it tense and dangerous."),
    ("tension", "less"): ("tension_stressful tension_restful", "Keep it calm and safe."),
    ("dialogue", "more"): ("dialogue_scarce dialogue_lively", "Tell it mostly in dialogue."),
    ("dialogue", "less"): ("dialogue_endless narration_absorbing", "Narrate it, with no dialogue."),
    ("sentiment", "more"): ("mood_bleak mood_warm", "Make it warm and hopeful."),
    ("sentiment", "less"): ("mood_saccharine mood_poignant", "Make it dark and sad."),
}
OPPOSITE = {"more": "less", "less": "more"}
TRIES = 4


class Writer:
    """One reader's story, and what that reader has asked for."""

    def __init__(self, start: dict) -> None:
        self.start = start
        self.story = [start["opening"]]
        self.votes: Counter[tuple[str, str]] = Counter()
        self.comment = None

    def observe(self, event: dict) -> None:
        said = event["observed_feedback"]["explicit"]
        self.votes.update(rule for rule, (tags, _) in RULES.items() if set(tags.split()) & set(said["tags"]))
        self.votes.update((one["axis"], one["direction"]) for one in said["stated_preferences"])
        self.comment = said["comment"]

    def rules(self) -> list[tuple[str, str]]:
        """Feedback is noisy, so a rule holds only while it has more votes than its opposite."""
        return [(axis, way) for axis, way in RULES if self.votes[axis, way] > self.votes[axis, OPPOSITE[way]]]

    def prompt(self, draft: str) -> str:
        length = self.start["length"]
        language = {"en": "English", "zh": "Chinese"}[self.start["language"]]
        lines = [f"Here is the latest part of the novel {self.start['title']}:", "", *self.story[-2:], draft]
        if self.comment:
            lines.append(f"The reader said of the last passage: {self.comment}")
        lines.append(
            f"Go on with about {(length['least'] + length['most']) // 2} {length['unit']} of {language}."
        )
        lines += [RULES[rule][1] for rule in self.rules()]
        return "\n".join([*lines, "Give only the story."])

    def write(self) -> dict:
        # Models cannot count, so ask for more while the passage is too short, and cut it if it is too long.
        length, text = self.start["length"], ""
        for _ in range(TRIES):
            text = cut(f"{text}\n{chat(self.prompt(text))}".strip(), length)
            if len(units(text, length)) >= length["least"]:
                break
        self.story.append(text)
        return {"text": text, "rules": [{"axis": axis, "direction": way} for axis, way in self.rules()]}


def units(text: str, length: dict) -> list[re.Match]:
    return list(re.finditer(r"\S+" if length["unit"] == "words" else r"\S", text))


def cut(text: str, length: dict) -> str:
    """The text up to the greatest length, ending with a whole sentence if it can."""
    kept = units(text, length)[: length["most"]]
    ends = [unit for unit in kept[length["least"] :] if re.search(r"[.!?。！？][\"”’]?$", unit[0])]
    return text[: (ends or kept)[-1].end()] if kept else ""


def chat(prompt: str) -> str:
    body = {
        "model": os.environ["WRITER_MODEL"],
        "messages": [{"role": "user", "content": prompt}],
        "max_tokens": 1000,
    }
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("WRITER_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    url = os.environ["WRITER_ENDPOINT"].rstrip("/") + "/chat/completions"
    try:
        with urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers)) as reply:
            text = json.load(reply)["choices"][0]["message"]["content"] or ""
            return re.sub(r"(?s)^.*</think>|<think>.*", "", text)  # A reasoning model thinks aloud first.
    except urllib.error.HTTPError as error:
        sys.exit(f"{url} answered {error.code}: {error.read(300)!r}")
    except OSError as error:
        sys.exit(f"{url} did not answer: {error}")


if __name__ == "__main__":
    if not (os.environ.get("WRITER_ENDPOINT") and os.environ.get("WRITER_MODEL")):
        sys.exit("Give --writer-endpoint, such as http://localhost:8080/v1, and --writer-model.")
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "start":
            writer = Writer(message)
        elif message["type"] == "write":
            print(json.dumps(writer.write()), flush=True)
        elif message["type"] == "observe":
            writer.observe(message["event"])
