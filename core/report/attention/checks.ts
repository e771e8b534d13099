import type { Contents } from "../contents.ts";
import { type Problem, prose } from "../model.ts";
import { boundsOf } from "../sections/checks.ts";

type Advice = [consequence: string, step: string];

const MORE_VARIED = "Add longer and more varied novels.";
const LONGER_READINGS = "Add longer novels, or raise `simulation.max_turns`.";
const SAY_SO = "Say so wherever you quote the leaderboard, or add more long novels.";

/** By the check's id. Checks 1 to 3 stop a build, so no release has failed them. */
const ADVICE: Record<number, Advice> = {
  4: ["A model can score well on gold without using the reader's history.", LONGER_READINGS],
  5: [
    "Too many of gold's taste rules are wrong about the reader, and a model would learn them.",
    "Filter examples by `hidden_hindsight.verdicts`, or add more varied novels.",
  ],
  6: ["Ratings say little about the chapters, so tastes are hard to learn from them.", MORE_VARIED],
  7: ["Readers agree too much, or too little, to test personalisation on.", MORE_VARIED],
  8: [
    "Earlier chapters seldom change a rating, so a model need not follow the reader's state.",
    LONGER_READINGS,
  ],
  9: [
    "Dwell time tells a model too much, or too little, of how a chapter was enjoyed.",
    "Report results both with and without `dwell_time_sec`.",
  ],
  10: [
    "Some labels are so rare or so common that accuracy would mislead.",
    `Report macro-F1. ${LONGER_READINGS}`,
  ],
  11: ["One comment is so common that a model can learn it by heart.", MORE_VARIED],
  12: [
    "The readers do not rate or leave as they were calibrated to.",
    "Compare the ratings with their target under Readers, and check the source of that target.",
  ],
  13: [
    "A feature mostly repeats length or another feature, so a taste for one cannot be told from a taste for the other.",
    "Settle any doubtful chapter splits, and add more varied novels.",
  ],
  14: ["The full agent's lead may come from a weak baseline, and not from following the reader.", SAY_SO],
  15: ["Another reader's feedback also gives a gain, so the gains are not all personal.", SAY_SO],
  16: ["The order of the agents depends on the formula of the reader's utility.", SAY_SO],
  17: [
    "One feedback field gives another away, so predicting it looks easier than it is.",
    "Do not give a model one of these fields when it predicts the other.",
  ],
  18: [
    "The test split has too few examples of an operation to score it.",
    `Do not quote a score for that operation. ${LONGER_READINGS}`,
  ],
  19: [
    "A model can recognise test comments from train, so its scores are too high.",
    "Report results both with and without `comment`.",
  ],
};

const OTHERWISE: Advice = [
  "The data may have the fault that this check guards against.",
  "Weigh its figures in `quality.json` before you use the release.",
];

const WILD =
  " The bounds are meant for `panel` readers, and a `wild` build can miss them with nothing wrong.";

export function failedChecks({ quality, manifest }: Contents): Problem[] {
  const caveat = manifest.parameters.simulation.regime === "wild" ? WILD : "";
  return quality.checks
    .filter(({ status }) => status === "fail")
    .map(({ id, name, parts }) => {
      const [consequence, step] = ADVICE[id] ?? OTHERWISE;
      const misses = parts
        .filter(({ status }) => status === "fail")
        .map(
          (part) => `${part.name}: ${part.value ?? "nothing to measure"}, where ${boundsOf(part)} passes.`,
        );
      return {
        title: `${name} (${id})`,
        facts: [
          ["Problem", misses.join(" ")],
          ["Consequence", prose(consequence + caveat)],
          ["Next step", prose(step)],
        ],
      };
    });
}
