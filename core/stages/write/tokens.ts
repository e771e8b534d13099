import type { Level, WritingSettings } from "../../../schemas/writing.ts";
import { beatLength, contextWords } from "../../agents/writing/sizes.ts";
import { sumOf } from "../../math/numbers.ts";

/** Assumed: our own words in a prompt, and how many drafts it takes to pass the critic. */
const FRAME = 90;
const DRAFTS = 1.3;
/** Our words to a reader's model, and its answer. It rates each draft, and may word a comment on it. */
const PERCEIVING = 250;
/** An edit's round: a retelling, an inference and a merger. */
const ROUND = 600;

/** Prompts and answers of a build with no recorded answer, if every plan is revised at every turn. */
export function tokensExpected(settings: WritingSettings, isPerceived: boolean): number {
  const { stories, readers, chapters, chapter_tokens, candidates, levels, edit_rounds, edits_from, judge } =
    settings;
  const [context, beat] = [(4 / 3) * contextWords(chapter_tokens), beatLength(chapter_tokens) / 4];
  const draft =
    FRAME + 1.5 * context + beat + chapter_tokens + (isPerceived ? 2 * (PERCEIVING + chapter_tokens) : 0);
  const plan = FRAME + context + (beat * (chapters + 1)) / 2;
  const judged = judge ? 2 * (FRAME + chapter_tokens) : 0;
  const turns = stories * readers * chapters;
  const costs: Record<Level, number> = {
    trajectory: turns * (3 * DRAFTS * draft + 2 * plan + 2.5 * judged),
    candidate: turns * (candidates * draft + plan + 2 * judged),
    token: turns * (levels.includes("trajectory") ? 1 : 2) * (DRAFTS * draft + judged),
    edits: 3 * readers * edit_rounds * ROUND * (1 + edits_from.length),
  };
  return Math.round(sumOf(new Set(levels), (level) => costs[level]));
}
