import { openNamed } from "../api/releases.ts";
import { checkSimulator } from "../core/release/read/world.ts";
import type { Shelf } from "../core/study/design/shelf.ts";
import { loadStudy, type StudyFile, shelfOf } from "../core/study/study.ts";
import { printWarning } from "./output.ts";

export async function openStudy(path: string): Promise<{ study: StudyFile; shelf: Shelf }> {
  const study = await loadStudy(path);
  const release = await openNamed(study.release, {});
  printWarning(checkSimulator(release));
  return { study, shelf: await shelfOf(release, study) };
}
