import * as z from "zod";
import type { Draft } from "../../schemas/release.ts";
import type { Outcome } from "../../schemas/request.ts";
import { readJson } from "../io/store/objects.ts";
import type { Chunks } from "../io/store/store.ts";
import { sumOf } from "../math/numbers.ts";
import { doubtedBooks } from "../report/attention/doubts.ts";
import { isDoubt } from "../report/concerns.ts";
import { readBooks } from "../report/samples/books.ts";
import { CHECK } from "../stages/check/stage.ts";
import { logCounts } from "../stages/label/stage.ts";
import { draftOf, tableFiles } from "../stages/seal/draft.ts";
import { SEAL } from "../stages/seal/stage.ts";
import type { RunView } from "../stages/stage.ts";
import { resultOf } from "../stages/stage.ts";
import { verdictsMissing } from "../stages/write/stage.ts";

const Checks = z.object({
  checks: z.array(z.object({ id: z.number(), name: z.string(), status: z.string() })),
});

export async function outcomeOf(view: RunView, started_over: boolean): Promise<Outcome> {
  const draft = await draftOf(view);
  const { dataset, novel_count, trajectory_count, state_update_example_count, sources } = draft;
  const files = sources.flatMap((source) => source.files);
  const { documents } = await resultOf(view, CHECK);
  const { checks } = await readJson(view.store, documents["quality.json"].key, Checks);
  return {
    dataset,
    ...(await resultOf(view, SEAL)),
    novel_count,
    trajectory_count,
    state_update_example_count,
    records_quarantined: sumOf(files, (file) => file.records_quarantined ?? 0),
    doubtful_files: await doubtfulFiles(view, draft),
    failed_checks: checks.filter(({ status }) => status === "fail").map(({ id, name }) => `${id} (${name})`),
    verdicts_missing: (await verdictsMissing(view)) || undefined,
    logs: await logCounts(view),
    started_over,
  };
}

async function doubtfulFiles(view: RunView, manifest: Draft): Promise<number> {
  const parts = new Map((await tableFiles(view)).map(({ path, part }) => [path, part.key]));
  const read = (path: string): Chunks => view.store.read(parts.get(path) as string);
  const booksOf = await readBooks({ manifest, read }, (_, { notes = [] }) => notes.some(isDoubt));
  return new Set(doubtedBooks(manifest.sources, booksOf).map(({ file }) => file)).size;
}
