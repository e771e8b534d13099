import type { ChapterFacts } from "../../../schemas/novels.ts";
import type { Probes, Update } from "../../../schemas/updates.ts";
import { levelOf } from "../../feedback/levels.ts";
import { isTasteUpdate, signOf } from "./context.ts";
import type { Label } from "./labeller.ts";
import { inScope } from "./scopes.ts";

/** Probes are the first few suitable chapters among this many that come next. */
export const PROBE_WINDOW = 20;
const PER_KIND = 2;
/** In deviations: a chapter clearly shows an axis, or clearly does not. */
const MARKED = 0.5;
const UNMARKED = 0.25;

type Kind = keyof Probes | undefined;

/** Chapters on which to test a turn's first update, out of the PROBE_WINDOW unread ones `ahead`. */
export function probesFor({ updates, before }: Label, ahead: readonly ChapterFacts[], turn: number): Probes {
  const probes: Probes = { positive: [], anti_probe: [], neutral: [] };
  const update = updates[0];
  if (!update || update.ttl === "immediate" || update.scope === "none") return probes;
  for (const [distance, chapter] of ahead.entries()) {
    const lapsed = update.expires_turn !== 0 && turn + distance + 1 > update.expires_turn;
    const kind =
      update.axis === "none" ? byScope(update, chapter, lapsed) : byLevel(update, before, chapter, lapsed);
    if (kind && probes[kind].length < PER_KIND) probes[kind].push(chapter.chapter_id);
  }
  return probes;
}

/** How far a chapter leans the way that an update wants. */
function leaning(update: Update, chapter: ChapterFacts): number {
  return update.axis === "none" ? 0 : signOf(update) * levelOf(chapter.content_features[update.axis]);
}

/** An anti-probe is a chapter that the update would push down if it spread too far or lasted too long. */
function byLevel(update: Update, before: readonly Update[], chapter: ChapterFacts, lapsed: boolean): Kind {
  const level = leaning(update, chapter);
  const applies = !lapsed && inScope(update, chapter);
  if (level >= MARKED) return applies ? "positive" : undefined;
  if (level <= -MARKED) return applies ? undefined : "anti_probe";
  if (Math.abs(level) > UNMARKED) return;
  // No chapter is outside a lasting global rule, so its anti-probes are chapters that other rules favour.
  const favoured = (rule: Update): boolean =>
    isTasteUpdate(rule) && inScope(rule, chapter) && leaning(rule, chapter) >= MARKED;
  return update.layer === "stable" && before.some(favoured) ? "anti_probe" : "neutral";
}

/** A payoff may come from any unread chapter, since a planner can bring one forward. A recap cannot wait. */
function byScope(update: Update, chapter: ChapterFacts, lapsed: boolean): Kind {
  if (update.operation === "schedule_payoff") {
    return inScope(update, chapter) ? "positive" : lapsed ? "anti_probe" : "neutral";
  }
  return lapsed ? "neutral" : inScope(update, chapter) ? "positive" : "anti_probe";
}
