import type { ChapterFacts } from "../../../schemas/novels.ts";
import type { PreferencePair } from "../../../schemas/preference-pairs.ts";
import type { Observation } from "../../../schemas/trajectories.ts";
import { Channel } from "../../math/draws.ts";
import { hundredths } from "../../math/numbers.ts";
import { bookOrder, type Session } from "../../readers/rules/session.ts";

/** Below this difference in utility, a pair would mostly teach noise. */
const MIN_MARGIN = 0.3;
const ATTEMPTS = 4;

/** At most one pair a reader: after a random turn of a fresh `session`, two unread chapters that they clearly rank. */
export function preferencePairs(session: Session, observation: Observation): PreferencePair[] {
  const { trajectory_id, novel_id, language, events } = observation;
  const { chapters } = session.novel;
  const draw = (count: number, part: number): number =>
    session.traits.draws.below(count, 0, Channel.policy, part);
  const latest = Math.min(events.length, chapters.length - 2);
  if (latest < 1) return [];
  const turn = 1 + draw(latest, 0);
  for (let read = 0; read < turn; read++) session.step(bookOrder(session));

  const unread = (part: number): ChapterFacts => chapters[turn + draw(chapters.length - turn, part)];
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const [a, b] = [unread(2 * attempt + 1), unread(2 * attempt + 2)];
    const lead = session.utilityOf({ chapter: a }) - session.utilityOf({ chapter: b });
    if (Math.abs(lead) < MIN_MARGIN) continue;
    const [chosen, rejected] = lead > 0 ? [a, b] : [b, a];
    const pair = {
      pair_id: `${trajectory_id}_p${turn}`,
      trajectory_id,
      novel_id,
      language,
      turn,
      history: events.slice(0, turn),
      chosen: chosen.chapter_id,
      rejected: rejected.chapter_id,
      chosen_features: session.history.featuresOf(chosen),
      rejected_features: session.history.featuresOf(rejected),
      hidden_margin: hundredths(Math.abs(lead)),
    };
    return [pair];
  }
  return [];
}
