// All that can be foreseen of a reader without feedback. It runs the simulator's own formula on an imagined reader
// who has no tastes, and so it stands here: `agents` may not import that formula. It is given nothing hidden.
import type { Candidate, Start } from "../../schemas/agent-protocol.ts";
import type { ChapterFacts } from "../../schemas/novels.ts";
import type { Plan, Planner } from "../agents/agent.ts";
import { AXIS_COUNT, CONTINUITY } from "../feedback/levels.ts";
import { Draws, streamOf } from "../math/draws.ts";
import { sumOf } from "../math/numbers.ts";
import { advance } from "../readers/rules/advance.ts";
import { appraise } from "../readers/rules/appraise.ts";
import { freshMind, type Mind } from "../readers/rules/mind.ts";
import type { ReaderModel } from "../readers/rules/model.ts";
import { defaultParameters, parameterValues } from "../readers/rules/parameters.ts";
import { drawTraits } from "../readers/rules/traits.ts";
import { Shelf } from "./shelf.ts";
import { Threads } from "./threads.ts";

// These weigh later turns against this one. They were found by hill climbing on this agent's Return on the classics,
// with a seed that no result uses.
const CONFUSION_COST = 0.25;
const FATIGUE_COST = 0.5;
const SAMENESS_COST = 0.15;
const SAMENESS_FROM = 0.2;
/** Of a name that every unread chapter has: it makes the next ones less strange. */
const CAST_WORTH = 0.05;
/** The population's weight on continuity risk already holds this much of what confusion costs. */
const COUNTED_ALREADY = 0.06;
/** Where every chapter must be read in the end, passing over a hook only puts it off, and counts this much less. */
const ONLY_PUT_OFF = 0.5;

const PARAMETERS = parameterValues(defaultParameters("panel"));
const NO_TASTE = new Array<number>(AXIS_COUNT).fill(0);

/** Nothing in it is left to chance. Hooks are, so `Threads` follows those. */
const MODEL: ReaderModel = {
  dynamic: true,
  utility: "linear",
  parameters: {
    ...PARAMETERS,
    hook_pull: 0,
    attention_sd: 0,
    personal_taste_sd: 0,
    speed_log_sd: 0,
    trust_weight: 0,
    baseline_utility: 0,
  },
  cuts: [],
  voicing: [],
  prototypes: [{ name: "", taste: NO_TASTE }],
  prototypeShares: [1],
};

/** `chapters` are the novel's, which are public. Without them it goes by the candidates that it has been offered. */
export function plannerFor(
  { turns, language }: Pick<Start, "turns" | "language">,
  chapters: readonly ChapterFacts[] = [],
): Planner {
  const traits = drawTraits(MODEL, new Draws(streamOf(0, "planner"), 0), language, 0);
  const mind = freshMind(MODEL, true);
  const shelf = new Shelf(chapters);
  const threads = new Threads(PARAMETERS, turns, (thread) => shelf.share(thread));

  function stimulusOf(candidate: Candidate, levels: number[], recap: boolean) {
    return {
      chapter: shelf.factsOf(candidate),
      levels,
      appeal: 0,
      norm: shelf.norm,
      anyOrder: true,
      recap,
      question: -1,
    };
  }

  /** Moves `state` on by a chapter, and gives its utility. */
  function read(state: Mind, candidate: Candidate, levels: number[], recap: boolean): number {
    const stimulus = stimulusOf(candidate, levels, recap);
    const appraisal = appraise(MODEL, traits, state, stimulus);
    advance(MODEL, traits, state, stimulus, appraisal);
    return appraisal.utility;
  }

  return {
    plan({ turn, candidates }, levels): Plan[] {
      for (const candidate of candidates) shelf.factsOf(candidate);
      const mustBeRead = (turns - turn) / Math.max(shelf.unread, turns - turn + 1);
      return threads.values(candidates, turn, mind.attention).map(({ now, later, opened }, at) => {
        const candidate = candidates[at];
        const lasting = turn < turns ? 1 : 0;
        const relief =
          PARAMETERS.recap_relief *
          appraise(MODEL, traits, mind, stimulusOf(candidate, levels[at], false)).confusion;
        const recap =
          relief * (PARAMETERS.confusion_weight + lasting * CONFUSION_COST) > PARAMETERS.recap_cost;
        const after = { ...mind, exposure: [...mind.exposure] };
        const foreseen =
          read(after, candidate, levels[at], recap) + now + COUNTED_ALREADY * levels[at][CONTINUITY];
        const cast = sumOf(candidate.names, (name) => shelf.share({ name, from: 0 }));
        const outlook =
          later + opened * (1 - ONLY_PUT_OFF * mustBeRead) + CAST_WORTH * cast - burdenOf(after);
        return { recap, foreseen, value: foreseen + lasting * outlook };
      });
    },
    observe(event, levels, recap) {
      threads.read(event, event.turn, mind.attention);
      read(mind, event, levels, recap);
      shelf.take(event);
    },
  };
}

/** What a state of mind will cost on later turns. */
function burdenOf({ confusion, fatigue, exposure }: Mind): number {
  let sameness = 0;
  for (let axis = 0; axis < AXIS_COUNT; axis++) {
    const excess = axis === CONTINUITY ? 0 : Math.max(0, Math.abs(exposure[axis]) - SAMENESS_FROM);
    sameness += excess * excess;
  }
  return CONFUSION_COST * confusion + FATIGUE_COST * fatigue + SAMENESS_COST * sameness;
}
