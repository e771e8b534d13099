// Rules as a logit bias.
import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { LanguageModel } from "../../../schemas/answers.ts";
import type { Direction } from "../../../schemas/feedback.ts";
import type { Axis } from "../../../schemas/novels.ts";
import { together } from "./together.ts";

/** Assumed, and not fitted to any result. */
const BIAS = 3;

/** Model-written. Many are in the lists by which the simulated reader measures text, so a gain in utility alone proves nothing. */
const CUES: Record<Axis, Record<Direction, string>> = {
  pacing_speed: {
    more: "suddenly ran rushed jumped threw quickly burst pulled struck fell",
    less: "years days often always usually weeks months sometimes spent lived",
  },
  agency: {
    more: "decided determined chose refused ordered resolved tried planned insisted",
    less: "waited forced trapped unable fate helpless obliged",
  },
  female_agency: { more: "she her woman herself", less: "he his him man" },
  lore_density: {
    more: "ancient history kingdom legend centuries empire tradition law known origin",
    less: "",
  },
  continuity_risk: { more: "stranger new unknown", less: "" },
  tension: {
    more: "fear danger blood terror dead knife threat panic fight dark",
    less: "calm quiet gentle peaceful safe rest soft",
  },
  dialogue: { more: 'said asked replied " you your', less: "" },
  sentiment: {
    more: "happy love joy smiled warm laughed friend beautiful hope",
    less: "sad grief cold pain alone tears lost bitter sorrow",
  },
};

/** What `rules` raise and lower. */
export function cuesOf(rules: Rule[]): Map<string, number> {
  const cues = new Map<string, number>();
  for (const { axis, direction } of rules) {
    for (const [pole, words] of Object.entries(CUES[axis]))
      for (const word of words.split(" ").filter(Boolean)) cues.set(word, pole === direction ? BIAS : -BIAS);
  }
  return cues;
}

/** A word of several tokens is left out, since its pieces belong to other words too. */
export async function logitBias(
  model: LanguageModel,
  rules: Rule[],
): Promise<Record<string, number> | undefined> {
  const entries = await together([...cuesOf(rules)], async ([word, bias]) => {
    const tokens = await model.tokenize(` ${word}`);
    return tokens.length === 1 ? [[tokens[0], bias]] : [];
  });
  return entries.flat().length > 0 ? Object.fromEntries(entries.flat()) : undefined;
}
