"""What Choose-v0 shows a learner: the protocol's messages as numbers."""

import numpy as np
from numpy.typing import NDArray

from ._command import Json

CANDIDATES = 4

#: For each axis, the tags that ask for more of it, and those that ask for less.
WISHES = {
    "pacing_speed": (("pacing_slow", "pacing_brisk"), ("pacing_rushed", "pacing_unhurried")),
    "agency": (("lead_passive", "lead_decisive"), ("lead_overbearing", "lead_observant")),
    "female_agency": (("women_sidelined", "women_in_charge"), ("women_overplayed", "men_in_focus")),
    "lore_density": (("lore_thin", "lore_rich"), ("lore_heavy", "lore_light")),
    "continuity_risk": (("cast_stale", "cast_fresh"), ("cast_jumps", "cast_consistent")),
    "tension": (("tension_flat", "tension_gripping"), ("tension_stressful", "tension_restful")),
    "dialogue": (("dialogue_scarce", "dialogue_lively"), ("dialogue_endless", "narration_absorbing")),
    "sentiment": (("mood_bleak", "mood_warm"), ("mood_saccharine", "mood_poignant")),
}
AXES = list(WISHES)
REMARKS = ["confusing", "repetitive", "want_next", "good_payoff", "thread_dropped"]
_STANCES = {
    tag: (axis, sign)
    for axis, sides in enumerate(WISHES.values())
    for sign, tags in zip((1, -1), sides, strict=True)
    for tag in tags
}

#: Every number lies within this of 0.
BOUND = 2.5
SIZE = CANDIDATES * (len(AXES) + 3) + 3 * len(AXES) + len(REMARKS) + 2


def _centred(chapter: Json) -> list[float]:
    features = chapter["content_features"]
    return [(features[axis] - 0.5) * 2 * BOUND for axis in AXES]


class Observer:
    """Keeps count of one reader's feedback, so that a policy with no memory can use it.

    An agent for `evaluate` makes one at each `start`, to show a trained policy what it saw in training.
    """

    def __init__(self, start: Json) -> None:
        self._turns = start["turns"]
        self._wishes = [0.0] * len(AXES)
        self._rated = [0.0] * len(AXES)
        self._ratings: list[int] = []
        self._last = [0.0] * (len(AXES) + len(REMARKS) + 1)
        self._thread, self._next = "", 0

    def observe(self, event: Json) -> None:
        said = event["observed_feedback"]["explicit"]
        features, rating, tags = _centred(event), said["rating"], said["tags"]
        for axis, sign in (_STANCES[tag] for tag in tags if tag in _STANCES):
            self._wishes[axis] += sign / 2
        for stated in said["stated_preferences"]:
            self._wishes[AXES.index(stated["axis"])] += 0.5 if stated["direction"] == "more" else -0.5
        if rating:
            self._ratings.append(rating)
            surprise = (rating - sum(self._ratings) / len(self._ratings)) / 4
            self._rated = [so_far + surprise * x for so_far, x in zip(self._rated, features, strict=True)]
        self._last = [*features, *(tag in tags for tag in REMARKS), (rating or 3) - 3]
        self._thread, self._next = event["hook"]["thread"], event["chapter_index"] + 1

    def observation(self, offer: Json | None) -> NDArray[np.float32]:
        """With no offer, as after the last turn, the candidates' numbers are 0."""
        values: list[float] = []
        candidates: list[Json] = offer["candidates"] if offer else []
        for one in candidates:
            values += _centred(one)
            values += (
                one["hook"]["strength"],
                self._thread in one["names"],
                one["chapter_index"] == self._next,
            )
        values += [0.0] * (CANDIDATES * (len(AXES) + 3) - len(values))
        values += [
            x if -BOUND < x < BOUND else BOUND if x > 0 else -BOUND for x in self._wishes + self._rated
        ]
        values += self._last
        values.append((offer["turn"] - 1) / self._turns if offer else 1)
        return np.array(values, np.float32)

    @staticmethod
    def answer(offer: Json, action: int | np.integer) -> Json:
        """Actions 0 to 3 pick a candidate, and 4 to 7 pick it with a recap."""
        if not 0 <= action < 2 * CANDIDATES or action != int(action):
            raise ValueError(f"An action is a whole number from 0 to {2 * CANDIDATES - 1}, not {action!r}.")
        recap, picked = divmod(int(action), CANDIDATES)
        return {"chapter_id": offer["candidates"][picked]["chapter_id"], "recap": bool(recap)}
