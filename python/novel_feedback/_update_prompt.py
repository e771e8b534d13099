"""A row of `single_updates` as a prompt of at most 2,000 tokens. It shows only the row's inputs."""

import re
from collections import Counter

from ._command import Json
from ._observer import AXES
from ._prompts import feedback_line

MAX_TOKENS = 2000
#: Left for a chat template and the headings.
RESERVED = 100

INSTRUCTIONS = """\
You keep a writing agent's notes on one reader. Say how the last turn's feedback should change them. \
Most turns change nothing.
Answer with only a JSON list of updates, or [] for none. For example:
[{"target":"memory.preferences","operation":"add_or_increase_weight","axis":"tension","direction":"more",\
"scope":"all_scenes","ttl":"until_contradicted"}]

When: target, operation, ttl
- A taste holds on three turns or more: memory.preferences, add_or_increase_weight, until_contradicted
- It holds in one class of scene only: critic.checklist, add_or_increase_weight, until_contradicted
- A well-founded rule reverses: its target, supersede, until_contradicted
- A weak rule reverses: its target, roll_back (with the old direction), immediate
- Words clash with behaviour: memory.pending, ask_user, until_answered
- Dislike after three like chapters: generator.variety, vary, few_turns
- Any other complaint about an axis: generator.variety, add_or_increase_weight, few_turns
- The reader is lost: retriever.recap, recap, few_turns
- Interest in a named hook: planner.open_threads, schedule_payoff, until_paid_or_due
- A thread returns or a question is answered: its target, retire, immediate

axis: pacing_speed, agency, female_agency, lore_density, continuity_risk, tension, dialogue, sentiment
direction: more, less
scope and anti_scope: all_scenes, conflict_scenes, social_scenes, quiet_scenes (also with outside_ before \
a class), with_thread, without_thread, high_continuity_risk, low_continuity_risk
thread: the hook's name
Leave out a field that does not apply.

A turn gives its class of scene, a digit for each axis in the order above (0 least, 9 most), and the feedback."""


def tokens_in(text: str) -> int:
    """Errs high, having no tokenizer: a token for five letters, for a digit or mark, and for a byte of the rest."""
    return len(re.findall(rb"[A-Za-z]{1,5}|[^ ]| (?![A-Za-z])", text.encode()))


def update_prompt(row: Json) -> str:
    """The last turn comes first in the budget, then the notes, then the turns before it, newest first."""
    *earlier, last = row["history"]
    room = MAX_TOKENS - RESERVED - tokens_in(INSTRUCTIONS)

    def fitting(lines: list[str]) -> list[str]:
        nonlocal room
        for count, line in enumerate(lines):
            if tokens_in(line) >= room:
                return lines[:count]
            room -= tokens_in(line) + 1
        return lines

    latest = fitting([_turn(last), f"Names in it: {', '.join(last['names']) or 'none'}"])
    notes = fitting([_note(one) for held in row["agent_state_before"].values() for one in held])
    tags = Counter(tag for event in earlier for tag in event["observed_feedback"]["explicit"]["tags"])
    counted = fitting([", ".join(f"{tag} {count}" for tag, count in tags.most_common()) or "none"])
    recent = fitting([_turn(event) for event in reversed(earlier)])
    sections = {
        "Notes in force": notes,
        "Tags on all earlier turns": counted,
        "Recent turns": recent[::-1],
        "The last turn": latest,
    }
    shown = ["\n".join([f"{title}:", *(lines or ["none"])]) for title, lines in sections.items()]
    return "\n\n".join([INSTRUCTIONS, *shown])


def _turn(event: Json) -> str:
    digits = "".join(str(min(9, int(10 * event["content_features"][axis]))) for axis in AXES)
    hook = f", hook on {event['hook']['thread']}" if event["hook"]["thread"] else ""
    return f"{event['turn']}. {event['scene_class']} {digits}{hook}: {feedback_line(event)}"


def _note(update: Json) -> str:
    fields = [update[name] for name in ("target", "operation", "direction", "axis", "thread", "scope")]
    said = " ".join(field for field in fields if field not in ("", "none"))
    return f"- {said}, from {len(update['evidence'])} turns"
