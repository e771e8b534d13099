// The model that a measurement is given on its command line. Answers are kept in the folder ANSWERS, if that is set.

import { Budget } from "../core/io/models/budget.ts";
import { Caller } from "../core/io/models/caller.ts";
import { modelAt } from "../core/io/models/open.ts";
import { Recorder } from "../core/io/models/recorder.ts";
import { FolderStore } from "../core/io/store/folder.ts";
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
