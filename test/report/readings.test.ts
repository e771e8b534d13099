import { render } from "preact-render-to-string";
import { expect, test } from "vitest";
import { Turn } from "../../core/report/html/turn.tsx";
import { goldSentence } from "../../core/report/readings/gold.ts";
import { readingsOf } from "../../core/report/readings/readings.ts";
import { Trajectory, TrajectoryEvent } from "../../schemas/trajectories.ts";
import { novel, plain } from "./made-release.ts";

const said = (spans) => spans.map((span) => span.code ?? span).join("");

const RULE = {
  axis: "tension",
  direction: "more",
  scope: "quiet_scenes",
  ttl: "until_contradicted",
  thread: "",
};
const EARLIER = [
  { ...RULE, id: "rule", operation: "add_or_increase_weight" },
  { ...RULE, id: "question", operation: "ask_user" },
  { id: "plan", operation: "schedule_payoff", thread: "Ahab" },
];

test.each([
  ["add_or_increase_weight", {}, "Give more tension in quiet scenes, until feedback contradicts it."],
  [
    "supersede",
    { direction: "less", replaces: ["rule"] },
    "Take the taste to have changed, and give less tension in quiet scenes, until feedback contradicts it. " +
      "This ends turn 1's rule for more tension in quiet scenes.",
  ],
  [
    "roll_back",
    { replaces: ["rule"] },
    "Withdraw the rule for more tension in quiet scenes, as if it had never been made. " +
      "This ends turn 1's rule for more tension in quiet scenes.",
  ],
  [
    "ask_user",
    { ttl: "until_answered" },
    "Ask whether the reader wants more or less tension, and wait for an answer until turn 9.",
  ],
  [
    "retire",
    { replaces: ["question"] },
    "Drop the question about tension, which the reader has now spoken to. This ends turn 2's question.",
  ],
  [
    "retire",
    { thread: "Ahab", replaces: ["plan"] },
    "Stop waiting for the thread “Ahab”, which this chapter takes up. This ends turn 3's plan for “Ahab”.",
  ],
  [
    "schedule_payoff",
    { thread: "Ahab", ttl: "until_paid_or_due" },
    "Come back to the thread “Ahab” by turn 9.",
  ],
  ["recap", { ttl: "few_turns" }, "Recap before chapters of high continuity_risk, until turn 9."],
  [
    "vary",
    { scope: "all_scenes", ttl: "few_turns" },
    "For variety, give more tension in all scenes, until turn 9.",
  ],
])("%s %j is said in a sentence", (operation, fields, sentence) => {
  const events = EARLIER.map((update, i) => ({ turn: i + 1, gold_agent_state_update: [update] }));
  const update = { ...RULE, operation, expires_turn: 9, replaces: [], ...fields };
  expect(said(goldSentence(update, { events }))).toBe(sentence);
});

test.each([
  [
    5,
    9,
    true,
    "The reading stopped at max_turns (5), with 4 chapters unread. The reader would have gone on.",
  ],
  [5, 9, false, "The reader left after turn 5, with 4 chapters unread."],
  [5, 5, true, "The reader finished the novel at turn 5."],
  [41, 41, true, "The reader finished the novel at turn 41. Only the first 40 turns are shown."],
])("the end of %i turns on %i chapters, reading on: %s", (turns, chapter_count, continue_next, ending) => {
  const events = Array.from({ length: turns }, (_, at) => ({
    chapter_index: at + 2,
    observed_feedback: { implicit: { continue_next } },
  }));
  // A preface and an appendix stand around the story.
  const chapters = [1, chapter_count + 2].map((index) => ({ index, front_matter: true }));
  const samples = {
    novels: [{ novel_id: "a", complete: true, chapter_count: chapter_count + 2, chapters }],
    trajectories: [{ novel_id: "a", events }],
  };
  expect(said(readingsOf(samples, turns)[0].ending)).toBe(ending);
});

test("a turn says whose complaint it answers, gives no second chapter number, and names tastes as features", () => {
  const event = plain(TrajectoryEvent, { turn: 5, chapter_index: 5 });
  event.observed_feedback.explicit.prior_feedback_fulfilled = false;
  const trajectory = plain(Trajectory);
  Object.assign(trajectory.hidden_initial_reader_profile, { agency: 0, female_agency: 0, fast_pacing: 0.2 });
  const chapters = [{ chapter_id: event.chapter_id, title: "CHAPTER III", paragraphs: [] }];
  const html = render(
    Turn({ novel: novel("a", { chapter_count: 9, chapters }), trajectory, event, ending: "" }),
  );
  expect(html).toContain("This chapter does not answer the complaint of turn 4.");
  expect(html).toMatch(/CHAPTER III.{0,30}Position 5 of 9/);
  expect(html).toContain("lore_density\u00a0+1.00, continuity_risk\u00a0-1.00");
});
