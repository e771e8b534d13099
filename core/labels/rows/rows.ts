import type { Split } from "../../../schemas/common.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import type { PreferencePair } from "../../../schemas/preference-pairs.ts";
import type { SingleTurn } from "../../../schemas/single-turns.ts";
import type { StateUpdateExample } from "../../../schemas/state-updates.ts";
import type { Observation, Trajectory, TrajectoryEvent } from "../../../schemas/trajectories.ts";
import { Channel } from "../../math/draws.ts";
import { hundredths } from "../../math/numbers.ts";
import { causesOf } from "../../readers/rules/read.ts";
import { bookOrder, type Session } from "../../readers/rules/session.ts";
import type { Simulation } from "../../readers/rules/simulation.ts";
import { type Label, labelTurns } from "../gold/labeller.ts";
import { PROBE_WINDOW, probesFor } from "../gold/probes.ts";
import { sampleExamples } from "./examples.ts";
import { profileOf, stateOf, traitsRow } from "./hidden.ts";
import { trajectoryId, userId } from "./ids.ts";
import { preferencePairs } from "./preference-pairs.ts";
import { readingOf } from "./readings.ts";
import { singleTurns } from "./single-turns.ts";

/** All that one reader's reading of one novel adds to a release. */
export type ReaderRows = {
  split: Split;
  trajectory: Trajectory;
  observation: Observation;
  examples: StateUpdateExample[];
  /** The position of the example that stands alone in `single_updates`. */
  single: number;
  pairs: PreferencePair[];
  turns: SingleTurn[];
};

const NOTE = "A simulated reader, whom each chapter changes. Not validated against people.";

type Hidden = Pick<TrajectoryEvent, "hidden_utility" | "hidden_reader_state_after" | "hidden_causes">;

export function simulateReader(simulation: Simulation, row: number): ReaderRows {
  const { world, model } = simulation;
  const { firstRow, sought, begin } = readingOf(simulation, row);
  const isFirst = row === firstRow;
  const session = begin();
  const { novel, split, traits, mind } = session;
  const events: ObservedEvent[] = [];
  const hidden: Hidden[] = [];
  while (!session.done) {
    const { observed, utility, reaction } = session.step(bookOrder(session));
    events.push(observed);
    hidden.push({
      hidden_utility: hundredths(utility),
      hidden_reader_state_after: stateOf(mind),
      hidden_causes: causesOf(model, traits, mind.turn, reaction),
    });
  }

  const labels = labelTurns(world.calibration, events);
  const [trajectory_id, user_id] = [trajectoryId(world, row), userId(world, firstRow, split)];
  const { novel_id, language, license_class, source_ref } = novel;
  const source = `${source_ref.source_id}::${source_ref.file}`;
  const heading = { trajectory_id, user_id, novel_id, language, source, license_class };
  const observation = { ...heading, events };
  const trajectory = {
    ...heading,
    hidden_initial_reader_profile: profileOf(traits),
    hidden_reader_traits: traitsRow(traits),
    dynamic_reader_model_note: sought
      ? `${NOTE} Sought out for a ${sought} update${isFirst ? "" : " in their first novel"}.`
      : NOTE,
    events: events.map((event, at) => fullEvent(event, hidden[at], labels[at], session)),
  };
  const examples = sampleExamples(
    traits.draws,
    trajectory,
    observation,
    labels,
    isFirst ? sought : undefined,
  );
  // A sought reader is no random draw in any of their novels.
  if (sought) for (const example of examples) example.weight = 0;
  const single = traits.draws.below(examples.length, 0, Channel.example, 1);
  const pairs = preferencePairs(begin(), observation);
  return {
    split,
    trajectory,
    observation,
    examples,
    single,
    pairs,
    turns: singleTurns(session, observation),
  };
}

/** Spelled out, since spreading objects would cost as much as simulating the turn. */
function fullEvent(event: ObservedEvent, hidden: Hidden, label: Label, { novel }: Session): TrajectoryEvent {
  return {
    turn: event.turn,
    chapter_id: event.chapter_id,
    chapter_index: event.chapter_index,
    length: event.length,
    scene_class: event.scene_class,
    content_features: event.content_features,
    hook: event.hook,
    names: event.names,
    paragraph_refs: event.paragraph_refs,
    observed_feedback: event.observed_feedback,
    hidden_utility: hidden.hidden_utility,
    hidden_reader_state_after: hidden.hidden_reader_state_after,
    hidden_causes: hidden.hidden_causes,
    gold_agent_state_update: label.updates,
    gold_no_update_reason: label.reason,
    future_probes: probesFor(label, novel.chapters.slice(event.turn, event.turn + PROBE_WINDOW), event.turn),
  };
}
