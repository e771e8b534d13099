import { expect, it } from "vitest";
import { blockingChecks } from "../../core/checks/quality/blocking.ts";
import { library, readersOf, worldWith } from "../simulation/library.ts";

const world = worldWith({ novels: library(10, 12) });
const violationsIn = blockingChecks(world);
const readers = readersOf(world, 100);
const sound = readers.find(
  ({ trajectory: { events }, examples }) =>
    events.length === 12 &&
    examples[0].turn < 12 &&
    events.some((event) => event.gold_agent_state_update.length > 0),
);
const firstUpdate = (rows) => rows.trajectory.events.flatMap((event) => event.gold_agent_state_update)[0];

it("passes sound rows", () => expect(readers.flatMap(violationsIn)).toEqual([]));

it.each([
  [1, "a hidden key in an observation", (rows) => (rows.observation.events[2].hidden_utility = 1)],
  [
    1,
    "hidden state under another name",
    (rows) => (rows.observation.events[2].observed_feedback.implicit.trust = 1),
  ],
  [1, "gold in a history", (rows) => (rows.examples[0].history[0].gold_agent_state_update = [])],
  [1, "a history that runs on", (rows) => (rows.examples[0].history = rows.observation.events)],
  [1, "evidence from the future", (rows) => firstUpdate(rows).evidence.push(13)],
  [1, "a work in the wrong split", (rows) => (rows.split = rows.split === "test" ? "train" : "test")],
  [1, "a probe in another novel", (rows) => rows.examples[0].future_probes.neutral.push("other_ch12")],
  [2, "gold that the feedback does not give", (rows) => (firstUpdate(rows).confidence = 0.01)],
  [
    2,
    "an example with another label",
    (rows) => rows.examples[0].gold_agent_state_update.push(firstUpdate(rows)),
  ],
  [
    2,
    "an agent state that is not the fold",
    (rows) => rows.examples[0].agent_state_before.critic.push(firstUpdate(rows)),
  ],
  [3, "an unknown chapter", (rows) => (rows.trajectory.events[0].chapter_id += "9")],
  [3, "an unknown paragraph", (rows) => rows.trajectory.events[0].paragraph_refs.push("ch01_p021")],
  [
    3,
    "a probe past the end",
    (rows) => rows.trajectory.events[0].future_probes.neutral.push(`${rows.trajectory.novel_id}_ch13`),
  ],
  [3, "an update without evidence", (rows) => (firstUpdate(rows).evidence = [])],
  [3, "replacing an unknown update", (rows) => firstUpdate(rows).replaces.push("t0.1")],
  [3, "an unknown novel", (rows) => (rows.trajectory.novel_id = "lost")],
])("fails check %i on %s", (check, _, damage) => {
  const rows = JSON.parse(JSON.stringify(sound));
  damage(rows);
  expect(violationsIn(rows).map((violation) => violation.check)).toContain(check);
});
