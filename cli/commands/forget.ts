import { openTarget, type StoreOptions } from "../../api/target.ts";
import { userNamed } from "../../core/personal/records.ts";
import { forgetPerson, forgetSource } from "../../core/runs/forget.ts";
import { erasedLines, withdrawalLines } from "../erasure.ts";
import { type OutputOptions, printResult } from "../output.ts";

const ELSEWHERE = "Your own files, and any model that you trained on a release, are yours to mend.";

export async function run(
  typed: string | undefined,
  options: OutputOptions & StoreOptions & { source: string },
): Promise<void> {
  const [target, { source }] = [await openTarget(options), options];
  const done = await (typed === undefined
    ? forgetSource(target, source)
    : forgetPerson(target, source, userNamed(typed)));
  const none = "The store held no record of that id: check its spelling, unless they were forgotten before.";
  printResult(options, done, [
    typed === undefined
      ? `${source} is erased, and its files will not be taken again.`
      : `A tombstone keeps that person out of ${source}.`,
    ...(typed !== undefined && done.records_erased === 0 ? [none] : []),
    ...erasedLines(done),
    ...(done.releases.length > 0
      ? withdrawalLines(done.releases)
      : ["No release in this store drew on that."]),
    ELSEWHERE,
  ]);
}
