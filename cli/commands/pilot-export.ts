import { existsSync } from "node:fs";
import { Failure } from "../../core/errors.ts";
import { counted } from "../../core/report/numbers.ts";
import { StudyDatabase } from "../../core/study/database.ts";
import { exportStudy } from "../../core/study/export.ts";
import { loadStudy } from "../../core/study/study.ts";
import { type OutputOptions, printResult } from "../output.ts";

export async function run(path: string, options: OutputOptions & { out: string }): Promise<void> {
  const study = await loadStudy(path);
  if (!existsSync(study.database))
    throw new Failure("not_found", `${study.database} does not exist`, {
      hint: "`novel-feedback pilot serve` makes it. A rehearsal keeps nothing.",
    });
  const exported = await exportStudy(study, new StudyDatabase(study.database), options.out);
  const { log, entries, readers, events, erased } = exported;
  printResult(options, exported, [
    `Wrote ${counted(events, "event")} of ${counted(readers, "reader")} to ${log}.`,
    `Add ${entries} to the sources of the manifest that built the release, choose the log's licence, and build.`,
    ...(erased > 0
      ? [
          `That build erases the ${counted(erased, "reader")} who deleted their data. Delete any older export or CSV yourself.`,
        ]
      : []),
  ]);
}
