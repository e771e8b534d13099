// The sample files must hold rows of the tables and nothing else, and pass the licence gate on their own.

import * as z from "zod";
import { Count } from "../../schemas/common.ts";
import { ChapterRow, NovelRow } from "../../schemas/novels.ts";
import { findWhole } from "../release/read/folders.ts";
import type { Release } from "../release/read/open.ts";
import { tryRow } from "../release/read/rows.ts";
import { textPastTheGate } from "../tables/chapters.ts";
import type { Faults } from "../tables/ledger.ts";
import { hasSeenAll, type Ledger } from "../tables/ledger.ts";
import { novelPastTheGate } from "../tables/novels.ts";
import { tableNamed } from "../tables/tables.ts";
import type { Findings } from "./findings.ts";

const NOVELS_FILE = "data/sample_complete_novels.json";
const LINE_FILES = [
  { path: "data/sample_feedback_trajectories.jsonl", table: "trajectories" },
  { path: "data/sample_state_update_examples.jsonl", table: "state_updates" },
] as const;

const SampleNovels = z.array(NovelRow.extend({ chapters_left_out: Count, chapters: z.array(ChapterRow) }));

/** The sample rows that have not been met in a table yet, by table and id. */
export type Samples = Map<string, { path: string; table: string; id: string; json: string }>;

export async function readSamples(release: Release, ledger: Ledger, findings: Findings): Promise<Samples> {
  const samples: Samples = new Map();
  const expect = (path: string, table: string, row: Record<string, unknown>): void => {
    const id = tableNamed(table).id(row);
    if (samples.has(`${table} ${id}`)) findings.add("samples", [`${id} is there twice`], path);
    samples.set(`${table} ${id}`, { path, table, id, json: JSON.stringify(row) });
  };
  const parse = <T>(text: string, schema: z.ZodType<T>, place: string): T | undefined => {
    const { row, fault } = tryRow(text, schema);
    if (fault) findings.add("schemas", [fault], place);
    return row;
  };

  const novels = parse((await textOf(release, NOVELS_FILE)) ?? "[]", SampleNovels, NOVELS_FILE) ?? [];
  for (const { chapters, chapters_left_out, ...novel } of novels) {
    expect(NOVELS_FILE, "novels", novel);
    findings.add("licences", novelPastTheGate(novel, ledger), NOVELS_FILE);
    for (const chapter of chapters) {
      expect(NOVELS_FILE, "chapters", chapter);
      findings.add("licences", textPastTheGate(chapter, novel, ledger), NOVELS_FILE);
    }
  }
  for (const { path, table } of LINE_FILES) {
    for (const [i, line] of ((await textOf(release, path)) ?? "").split("\n").entries()) {
      const row = line === "" ? undefined : parse(line, tableNamed(table).schema, `${path}:${i + 1}`);
      if (row) expect(path, table, row);
    }
  }
  return samples;
}

/** A file that is missing or cannot be read is a finding of the check on files. */
async function textOf({ folder }: Release, path: string): Promise<string | undefined> {
  return (await findWhole(folder, path).catch(() => undefined))?.toString();
}

export function* unlikeItsSample(key: string, row: object, samples: Samples): Faults {
  const sample = samples.get(key);
  if (sample && sample.json !== JSON.stringify(row))
    yield `${sample.path} has another version of ${sample.id}`;
}

export function samplesInNoTable(samples: Samples, ledger: Ledger): Faults {
  return [...samples.values()]
    .filter(({ table }) => hasSeenAll(ledger, table))
    .map(({ path, table, id }) => `${path} has ${id}, which is not in ${table}`);
}
