import { count, decimal, percent } from "../../core/report/numbers.ts";
import { powerOf } from "../../core/study/design/power.ts";
import { columns, type OutputOptions, printResult } from "../output.ts";
import { openStudy } from "../study.ts";

const READERS = 3_000;

export async function run(path: string, options: OutputOptions): Promise<void> {
  const power = powerOf((await openStudy(path)).shelf, READERS);
  const { comparisons, sizes, pairs } = power;
  printResult(options, power, [
    `From ${count(power.simulated_readers)} simulated readers who finish the study, on the novels' own chapters. People may differ more, and some leave.`,
    "",
    "People needed to tell two agents apart (80% power, 5% two-sided)",
    ...columns([
      ["  better", "than", "by stars", "people"],
      ...comparisons.map(({ better, worse, stars, people }) => [
        `  ${better}`,
        worse,
        decimal(stars),
        people ?? "no difference",
      ]),
    ]),
    "",
    "How often a study of this size would find",
    ...columns([
      ["  people", "the whole order", "τ above zero"],
      ...sizes.map(({ people, same_order, agrees }) => [
        `  ${people}`,
        percent(same_order, 0),
        percent(agrees, 0),
      ]),
    ]),
    ...(pairs?.chosen
      ? [
          "",
          `${pairs.chosen} chosen pairs find tastes as well as ${pairs.random} random ones (a correlation of ${decimal(pairs.accuracy)}).`,
        ]
      : []),
  ]);
}
