// An agent whose every pick depends on all that it has been shown, so that any change in that moves its Return.
import { createHash } from "node:crypto";

export default function createAgent(start) {
  const seen = createHash("sha256").update(JSON.stringify(start));
  return {
    choose({ candidates }) {
      const [pick, recap, ask] = seen.update(JSON.stringify(candidates)).copy().digest();
      return {
        chapter_id: candidates[pick % 4].chapter_id,
        recap: recap < 80,
        ...(ask < 40 && { ask: "tension" }),
      };
    },
    observe: (event) => seen.update(JSON.stringify(event)),
  };
}
