import { openNamed } from "../api/releases.ts";
import { digestOf } from "../core/digest.ts";
import { Failure } from "../core/errors.ts";
import { parseHttpUrl } from "../core/io/download/urls.ts";
import { checkSimulator } from "../core/release/read/world.ts";
import type { StudyDatabase } from "../core/study/database.ts";
import type { Shelf } from "../core/study/design/shelf.ts";
import { assertStocked, loadStudy, type StudyFile, shelfOf } from "../core/study/study.ts";
import type { Launch } from "./agent/launch.ts";
import { printWarning } from "./output.ts";

export async function openStudy(path: string): Promise<{ study: StudyFile; shelf: Shelf }> {
  const study = await loadStudy(path);
  const release = await openNamed(study.release, {});
  printWarning(checkSimulator(release));
  return { study, shelf: await shelfOf(release, study) };
}

/**
 * Refuses a design that has changed under its readers. True if the study must close, since an earlier version began it
 * with other passages.
 */
export function fixDesign(
  db: StudyDatabase,
  { study, shelf, launches }: { study: StudyFile; shelf: Shelf; launches: Map<string, Launch> },
  file: string,
): boolean {
  const isBegun = db.readers().some(({ consent }) => consent);
  if (isBegun && db.known("passages") === undefined) return true;
  if (!isBegun) assertStocked(shelf);
  const design = digestOf({
    ...shelf.design,
    model: study.model && [study.model.name, study.model.file?.sha256 ?? "", study.chapter_tokens],
    reader: study.reader && [study.reader.model.name, study.reader.model.file?.sha256 ?? ""],
    writers: Object.fromEntries([...launches].map(([name, { sha256 }]) => [name, sha256])),
  });
  if (db.fact("design", design, !isBegun) !== design) {
    throw new Failure("bad_call", "the study's design has changed since its first reader began", {
      file,
      hint: "Put it back, or copy the file under another name for a new study.",
    });
  }
  const passages = digestOf([...shelf.passages.keys()]);
  return db.fact("passages", passages, !isBegun) !== passages;
}

export function originOf(url: string | undefined): string | undefined {
  const origin = url === undefined ? undefined : parseHttpUrl(url)?.origin;
  if (url !== undefined && origin !== url.replace(/\/$/, ""))
    throw new Failure("bad_call", "--url must be an address with no path, such as https://study.example.org");
  return origin;
}
