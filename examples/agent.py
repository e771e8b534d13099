"""An agent as a program: it picks the fastest chapter, until the reader finds the pace rushed."""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        sign, recap_above = 1, message["population"]["recap_above"]
    elif message["type"] == "observe":
        if "pacing_rushed" in message["event"]["observed_feedback"]["explicit"]["tags"]:
            sign = -1
    elif message["type"] == "choose":
        best = max(message["candidates"], key=lambda c: sign * c["content_features"]["pacing_speed"])
        recap = best["content_features"]["continuity_risk"] > recap_above
        print(json.dumps({"chapter_id": best["chapter_id"], "recap": recap}), flush=True)
