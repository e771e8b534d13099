import { Failure } from "../../core/errors.ts";
import { count, percent } from "../../core/report/numbers.ts";
import { canSimulate } from "../../core/study/design/actor.ts";
import { powerOf } from "../../core/study/design/power.ts";
import { assertStocked } from "../../core/study/study.ts";
import { columns, type OutputOptions, printResult } from "../output.ts";
import { openStudy } from "../study.ts";

const READERS = 2_000;

export async function run(path: string, options: OutputOptions): Promise<void> {
  const { shelf } = await openStudy(path);
  assertStocked(shelf);
  if (!canSimulate(shelf))
    throw new Failure("bad_call", "agents that only write cannot be simulated here", {
      hint: "`evaluate --task write` scores them. With one choice a reader, 40 people settle a share of about 72%.",
    });
  const power = powerOf(shelf, READERS);
  const { comparisons, sizes, minutes } = power;
  printResult(options, power, [
    `The study takes about ${minutes} minutes. These figures are from ${count(READERS)} simulated readers who finish it, on the novels' own passages.`,
    "Their tastes are in the very features that the agents see, so expect less of people.",
    "",
    "People needed to tell two agents apart (80% power, 5% two-sided)",
    ...columns([
      ["  agent", "against", "wins", "people"],
      ...comparisons.map(({ agent, over, share, people }) => [
        `  ${agent}`,
        over,
        percent(share, 0),
        people ?? "no difference",
      ]),
    ]),
    "",
    `The main question: do readers prefer ${comparisons[0].agent} to ${comparisons[0].over}?`,
    ...columns([
      ["  people", "studies that settle it", "least share of wins that 80% would settle"],
      ...sizes.map(({ people, settled, least_share }) => [
        `  ${people}`,
        percent(settled, 0),
        percent(least_share, 0),
      ]),
    ]),
  ]);
}
