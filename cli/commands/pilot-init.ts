import { openNamed } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { starterStudy } from "../../core/study/study.ts";
import type { Language } from "../../schemas/common.ts";
import { writeNewFile } from "../new-file.ts";
import { type OutputOptions, printResult } from "../output.ts";

export async function run(
  reference: string,
  path: string,
  options: StoreOptions & OutputOptions & { language: Language },
): Promise<void> {
  await writeNewFile(path, await starterStudy(await openNamed(reference, options), options.language));
  printResult(options, { study: path }, [
    `Wrote ${path}. Fill in its contact, then run: novel-feedback pilot serve ${path}`,
  ]);
}
