import type { SingleTurn } from "../../../schemas/single-turns.ts";
import type { Observation } from "../../../schemas/trajectories.ts";
import { Channel } from "../../math/draws.ts";
import type { Session } from "../../readers/rules/session.ts";

/** A model can train on `observations`, so train has only this share of its readers here. It keeps a build cheap. */
const TRAIN_SHARE = 0.1;

/**
 * One row a reader. The turn is drawn among all that the novel allows, since drawing among those that were read would
 * favour short readings. Departures are rare, so a reader who had left by then gives the turn on which they left, and
 * its weight undoes that.
 */
export function singleTurns(
  { traits: { draws }, split, turns }: Session,
  observation: Observation,
): SingleTurn[] {
  if (split === "train" && draws.uniform(0, Channel.example, 2) >= TRAIN_SHARE) return [];
  const { trajectory_id, novel_id, language, events } = observation;
  const event = events[Math.min(draws.below(turns, 0, Channel.example, 3), events.length - 1)];
  const { turn, paragraph_refs: _, observed_feedback, ...chapter } = event;
  return [
    {
      trajectory_id,
      novel_id,
      language,
      turn,
      history: events.slice(0, turn - 1),
      chapter,
      observed_feedback,
      weight: turn === events.length ? 1 / (1 + turns - turn) : 1,
    },
  ];
}
