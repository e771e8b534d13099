// How the simulator compares with people.
import type { Comparison, LearnerOrder, Reality, TasteGain } from "../../../schemas/reality.ts";
import type { Contents } from "../contents.ts";
import { type Block, type Grid, heading, paragraph, type Section, table } from "../model.ts";
import { count, withInterval } from "../numbers.ts";
import { verdict } from "../verdict.ts";
import { realityFindings, realitySentence, share } from "./reality-verdict.ts";

const LIMITS =
  "People rate books that they chose, whole and from memory. So this shows nothing about what happens within a " +
  "book: trust, fatigue, hooks, comments, dwell or leaving. Nor does it test which tastes are common.";

export function realitySections({ reality }: Contents): Section[] {
  if (!reality) return [];
  const blocks = [
    ...verdict(realitySentence(reality), realityFindings(reality)),
    { kind: "notice", text: LIMITS } as const,
    paragraph(
      `${count(reality.people)} people rated these novels. ${count(reality.compared.people)} of them had no part in any fit and are compared here, and each figure says how many of those it rests on. ` +
        "Each has a simulated twin who reads the same novels and rates each by its chapters' mean utility. " +
        "Brackets hold 95% intervals from resampling people, and n/a stands for fewer than ten people or nothing to measure.",
    ),
    ...differences(reality),
    ...gains(reality),
    ...learners(reality),
    ...learnedBlocks(reality),
    ...fittedBlocks(reality),
  ];
  return [{ title: "Reality check", blocks }];
}

function differences(reality: Reality): Block[] {
  const { agreement, variance } = reality;
  return [
    heading("How much readers differ"),
    comparisons(reality, [
      ["Two readers put two novels in the same order", agreement],
      ["Variance due to the person", variance.person],
      ["Variance due to the book", variance.book],
      ["The rest: taste and noise", variance.rest],
    ]),
  ];
}

function gains(reality: Reality): Block[] {
  const points = [
    ...reality.taste_curve.map((gain) => ({ label: `After ${gain.after} ratings`, gain })),
    { label: "After all other ratings", gain: reality.taste_gain },
  ];
  const rows = [
    ...points.map(({ label, gain }): [string, TasteGain] => [label, gain]),
    ...points.map(({ label, gain }): [string, TasteGain] => [`${label}, held out by author`, gain.by_author]),
  ];
  const { columns, rows: cells } = comparisons(reality, rows);
  return [
    heading("How much taste the features carry"),
    paragraph(
      "The share of held-out squared error that a personal model removes, beyond the book's mean and the person's bias. " +
        '"Held out by author" means that it has seen none of their ratings of that author.',
    ),
    table(
      [...columns, ">People, features shuffled"],
      cells.map((row, at) => [...row, share(rows[at][1].shuffled)]),
    ),
  ];
}

function learners(reality: Reality): Block[] {
  const { learners } = reality;
  const rowsOf = ({ agents }: LearnerOrder, note: string): [string, Comparison][] =>
    agents.map((agent) => [agent.name + note, agent]);
  const tau = (order: LearnerOrder): string =>
    withInterval({ value: order.kendall_tau, interval: order.kendall_tau_interval }, 2);
  return [
    heading("The order of learners"),
    paragraph(
      "Each learner is shown five of a reader's ratings. This is the share of pairs of their other novels that it then " +
        `orders rightly; chance is 50%. Kendall's τ between the two orders of learners is ${tau(learners)}, and ` +
        `${tau(learners.by_author)} held out by author.`,
    ),
    comparisons(reality, [...rowsOf(learners, ""), ...rowsOf(learners.by_author, ", held out by author")]),
  ];
}

function learnedBlocks({ learned_reader }: Reality): Block[] {
  if (!learned_reader) return [];
  const { trained_on, tested_on, rating_nll } = learned_reader;
  return [
    heading("The learned reader on people"),
    paragraph(
      `Trained on ${count(trained_on)} people and tested on ${count(tested_on)} others. The NLL of a rating is how surprised a model is by it, so lower is better.`,
    ),
    table(
      ["Model", ">NLL"],
      Object.entries(rating_nll).map(([name, nll]) => [{ code: name }, withInterval(nll, 3)]),
    ),
  ];
}

function fittedBlocks({ fitted }: Reality): Block[] {
  if (fitted.length === 0)
    return [paragraph("Taste and noise were not fitted to these ratings, and remain assumed.")];
  const rows = fitted.map(({ name, value, source }) => [{ code: name }, String(value), source]);
  return [heading("Fitted on the other people"), table(["Parameter", ">Value", "Source"], rows)];
}

function comparisons({ fitted }: Reality, rows: [string, Comparison][]): Grid {
  const ifFitted = (cell: string): string[] => (fitted.length > 0 ? [cell] : []);
  return table(
    ["Measure", ">Based on", ">People", ">Simulated", ...ifFitted(">Before the fit")],
    rows.map(([label, one]) => [
      label,
      one.based_on === null ? "n/a" : count(one.based_on),
      withInterval({ value: one.people, interval: one.people_interval }, share),
      withInterval({ value: one.simulated, interval: one.simulated_interval }, share),
      ...ifFitted(share(one.unfitted)),
    ]),
  );
}
