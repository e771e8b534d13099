import { openTarget, type StoreOptions } from "../../api/target.ts";
import { Failure } from "../../core/errors.ts";
import { forgetPerson, forgetSource } from "../../core/runs/forget.ts";
import { erasureLines } from "../erasure.ts";
import { type OutputOptions, printResult } from "../output.ts";

const ELSEWHERE = "Your own files, and any model that you trained on a release, are yours to mend.";

export async function run(
  typed: string | undefined,
  options: OutputOptions & StoreOptions & { source: string; everyone?: boolean; bar?: boolean },
): Promise<void> {
  if ((typed === undefined) !== Boolean(options.everyone) || (options.everyone && options.bar)) {
    throw new Failure(
      "bad_call",
      "`forget` takes either a person's id or --everyone, and nothing was erased",
      {
        hint: "--everyone erases the whole source, for good.",
      },
    );
  }
  const [target, { source }] = [await openTarget(options), options];
  const done = await (typed === undefined
    ? forgetSource(target, source)
    : forgetPerson(target, source, typed, options.bar));
  const none = "The store held no record of that id any more, or never did.";
  printResult(options, done, [
    typed === undefined
      ? `${source} is erased, and its files will not be taken again.`
      : `A tombstone keeps that person out of ${source}.`,
    ...(typed !== undefined && done.records_erased === 0 ? [none] : []),
    ...erasureLines(done),
    ...(done.releases.length > 0 ? [] : ["No release in this store drew on that."]),
    ELSEWHERE,
  ]);
}
