// The model that a measurement is given on its command line. Answers are kept in the folder ANSWERS, if that is set.

import { sampleCorrelation } from "simple-statistics";
import { Budget } from "../core/io/models/budget.ts";
import { Caller } from "../core/io/models/caller.ts";
import { modelAt } from "../core/io/models/open.ts";
import { Recorder } from "../core/io/models/recorder.ts";
import { FolderStore } from "../core/io/store/folder.ts";
import { estimateOver } from "../core/loop/writing/figures.ts";
import { ranksOf } from "../core/math/statistics.ts";
import type { LanguageModel } from "../schemas/answers.ts";
import { scratch } from "./harness.ts";

/** `place` is a server's address, or a GGUF file, which runs on THREADS threads. */
export async function withModel<T>(
  place: string,
  name: string,
  work: (model: LanguageModel) => Promise<T>,
): Promise<T> {
  const { ANSWERS = scratch, THREADS, CONCURRENCY = 8 } = process.env;
  const source = {
    ...(await modelAt(place, name, "MODEL_KEY")),
    threads: THREADS ? Number(THREADS) : undefined,
  };
  const recorder = new Recorder(new FolderStore(ANSWERS), new Budget(Number.POSITIVE_INFINITY));
  const caller = new Caller(recorder.budget, Number(CONCURRENCY), () => Number.POSITIVE_INFINITY);
  recorder.caller = caller;
  return work(recorder.model(source)).finally(() => caller.close());
}

/** Of pairs of numbers, with its interval. */
export function spearman(pairs: number[][]): string {
  const { value, interval } = estimateOver(pairs.length, {
    basedOn: pairs.length,
    at(weights) {
      const drawn = pairs.flatMap((pair, at) => Array.from({ length: weights[at] }, () => pair));
      const [a, b] = [0, 1]
        .map((side) => drawn.map((pair) => pair[side]))
        .map((all) => all.map(ranksOf(all)));
      return sampleCorrelation(a, b);
    },
  });
  if (value === null) return "none, since one side never varies";
  return `${value} (95%: ${interval?.join(" to ")})`;
}
