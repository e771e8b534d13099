"""Feedback in words, and the prompt that Write-v0 and the GRPO reward give a writer."""

import json

from ._command import Json

LANGUAGES = {"en": "English", "zh": "Chinese"}


def feedback_line(event: Json) -> str:
    """What the reader said and did on one turn."""
    said, did = event["observed_feedback"]["explicit"], event["observed_feedback"]["implicit"]
    parts = [
        said["rating"] and f"{said['rating']}/5",
        said["like"] and "liked",
        said["favorite"] and "favourite",
        did["fast_swipe"] and "skimmed",
        did["reread"] and "reread",
        *said["tags"],
        *(f"wants {one['direction']} {one['axis']}" for one in said["stated_preferences"]),
        said["comment"] and json.dumps(said["comment"], ensure_ascii=False),
    ]
    return ", ".join(part for part in parts if part) or "no reaction"


def writing_prompt(start: Json, history: list[Json]) -> str:
    """`history` has each passage's `text` and `event`. Only the last text is shown, so prompts stay short."""
    title, length = json.dumps(start["title"], ensure_ascii=False), start["length"]
    size = f"{length['least']} to {length['most']} {length['unit']} of {LANGUAGES[start['language']]}"
    feedback = [f"Passage {n}: {feedback_line(one['event'])}" for n, one in enumerate(history, 1)]
    parts = [
        f"You are writing the novel {title} for one reader, who has just read this:",
        history[-1]["text"] if history else start["opening"],
        *(["\n".join(["This reader's feedback so far, oldest first:", *feedback])] if history else []),
        f"Write the next passage, to suit this reader: {size}. Give only the story.",
    ]
    return "\n\n".join(parts)
