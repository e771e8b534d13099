import { openNamed } from "../api/releases.ts";
import type { Shelf } from "../core/study/design/shelf.ts";
import { loadStudy, type StudyFile, shelfOf } from "../core/study/study.ts";

export async function openStudy(path: string): Promise<{ study: StudyFile; shelf: Shelf }> {
  const study = await loadStudy(path);
  return { study, shelf: await shelfOf(await openNamed(study.release, {}), study) };
}
