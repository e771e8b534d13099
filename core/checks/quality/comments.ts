import type { Trajectory } from "../../../schemas/trajectories.ts";
import { check, type Gauge, increment } from "./parts.ts";

const PUNCTUATION = /[\p{P}\p{S}\s]+/gu;
const SENTENCE_END = /[.!?:。！？，…～]/;

/** A reader's comments, with names masked. */
function commentsOf({ events }: Trajectory): string[] {
  const names = [...new Set(events.flatMap((event) => event.names))].sort((a, b) => b.length - a.length);
  return events.flatMap(({ observed_feedback: { explicit } }) =>
    explicit.comment === null
      ? []
      : names.reduce((text, name) => text.replaceAll(name, "N"), explicit.comment),
  );
}

function wordsOf(text: string): string {
  return text.replace(PUNCTUATION, " ").trim();
}

/** Check 11. Comments that differ only in names or punctuation count as one. */
export function templateGauge(): Gauge {
  const counts = new Map<string, number>();
  let rows = 0;
  let commonest = 0;
  return {
    add(trajectory) {
      for (const template of commentsOf(trajectory).map(wordsOf)) {
        increment(counts, template);
        commonest = Math.max(commonest, counts.get(template) ?? 0);
        rows++;
      }
    },
    read: () =>
      check(11, "Templates", {
        name: "Share of the commonest comment, names masked",
        value: commonest / rows,
        max: 0.02,
        rows,
        needs: 2000,
      }),
  };
}

/** Check 19. */
export function heldOutGauge(): Gauge {
  const trained = new Set<string>();
  const tested: string[][] = [];
  return {
    add(trajectory, split) {
      for (const comment of commentsOf(trajectory)) {
        const sentences = comment.split(SENTENCE_END).map(wordsOf).filter(Boolean);
        if (split === "test") tested.push(sentences);
        if (split === "train") for (const sentence of sentences) trained.add(sentence);
      }
    },
    read: () =>
      check(19, "Test comments are train's", {
        name: "Test comments made wholly of train's sentences, names masked",
        value:
          tested.filter((sentences) => sentences.every((one) => trained.has(one))).length / tested.length,
        max: 0.01,
        rows: tested.length,
        needs: 200,
      }),
  };
}
