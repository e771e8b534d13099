// A few novels with their chapters, trajectories on those novels, and examples from those trajectories.
import type { Language } from "../../../schemas/common.ts";
import type { ChapterRow, NovelRow } from "../../../schemas/novels.ts";
import type { TableFile } from "../../../schemas/release.ts";
import type { StateUpdateExample } from "../../../schemas/state-updates.ts";
import type { Trajectory } from "../../../schemas/trajectories.ts";
import { inParallel } from "../../io/store/objects.ts";
import type { Document } from "../../release/documents.ts";
import { type ChosenReading, chooseReadings, type Found, kindOf } from "./choose.ts";
import { filesOf, findRows, headOf, type Search, siblingOf, type Tables } from "./scan.ts";

export type SampleNovel = NovelRow & { chapters_left_out: number; chapters: ChapterRow[] };

export type Samples = {
  /** Of the novels that were looked at, which in a very large release are not all. */
  languages: Language[];
  novels: SampleNovel[];
  /** By novel, the most varied first. */
  trajectories: Trajectory[];
  examples: StateUpdateExample[];
};

/** How many files of a table are opened, and how many characters are read from each. */
const NOVELS_READ = { files: 256, characters: 250_000 };
const TRAJECTORIES_READ = { files: 12, characters: 8_000_000 };

/** Characters of JSON that are kept. */
const CHAPTERS_OF_A_NOVEL = 4_000_000;
const EXAMPLES_OF_A_TRAJECTORY = 60_000;

export async function readSamples(tables: Tables): Promise<Samples> {
  const catalog = await readCatalog(tables);
  const readings = await readReadings(tables, catalog);
  const novels = [...new Set(readings.map(({ novel }) => novel))];
  const trajectories = readings.map(({ trajectory }) => trajectory);
  const [chapters, examples] = await Promise.all([
    rowsBeside<NovelRow, ChapterRow>(tables, novels, "chapters", {
      field: "novel_id",
      characters: CHAPTERS_OF_A_NOVEL,
    }),
    rowsBeside<Trajectory, StateUpdateExample>(tables, trajectories, "state_updates", {
      field: "trajectory_id",
      characters: EXAMPLES_OF_A_TRAJECTORY,
    }),
  ]);
  return {
    languages: [...new Set(catalog.map(({ row }) => row.language))].sort(),
    novels: novels.map(({ row }) => withChapters(row, chapters)),
    trajectories: trajectories.map(({ row }) => row),
    examples: examples.length > 0 ? examples : await firstExamples(tables),
  };
}

export function sampleFiles({ novels, trajectories, examples }: Samples): Document[] {
  const lines = (rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  return [
    { path: "data/sample_complete_novels.json", text: `${JSON.stringify(novels, null, 1)}\n` },
    { path: "data/sample_feedback_trajectories.jsonl", text: lines(trajectories) },
    { path: "data/sample_state_update_examples.jsonl", text: lines(examples) },
  ];
}

/** Files follow the order of the sources, so those that are read are spread evenly. */
async function readCatalog(tables: Tables): Promise<Found<NovelRow>[]> {
  const all = filesOf(tables, "novels");
  const step = Math.ceil(all.length / NOVELS_READ.files);
  const files = all.filter((_, i) => i % step === 0);
  const heads = await inParallel(files, (file) => headOf<NovelRow>(tables, file, NOVELS_READ.characters));
  return heads.flatMap((rows, i) => rows.map((row) => ({ row, file: files[i] })));
}

/** Reads on until every kind of novel has a reading, since a rare language may lie in one split only. */
async function readReadings(tables: Tables, catalog: Found<NovelRow>[]): Promise<ChosenReading[]> {
  const novels = new Map(catalog.map((novel) => [novel.row.novel_id, novel]));
  const kinds = new Set(catalog.map(({ row }) => kindOf(row)));
  const files = filesOf(tables, "trajectories").sort((a, b) => numberOf(a) - numberOf(b));
  let chosen: ChosenReading[] = [];
  for (const file of files.slice(0, TRAJECTORIES_READ.files)) {
    const rows = await headOf<Trajectory>(tables, file, TRAJECTORIES_READ.characters);
    const readings = rows.flatMap((row) => {
      const novel = novels.get(row.novel_id);
      return novel ? { novel, trajectory: { row, file } } : [];
    });
    chosen = chooseReadings([...chosen, ...readings]);
    if (new Set(chosen.map(({ novel }) => kindOf(novel.row))).size === kinds.size) break;
  }
  return chosen;
}

function numberOf({ path }: TableFile): number {
  return Number.parseInt(path.slice(path.lastIndexOf("-") + 1), 10);
}

/** The rows of `table` that share `field` with one of `parents`. */
async function rowsBeside<Parent, Row>(
  tables: Tables,
  parents: Found<Parent>[],
  table: string,
  search: Omit<Search<Row>, "ids"> & { field: keyof Parent },
): Promise<Row[]> {
  const found = await inParallel([...new Set(parents.map(({ file }) => file))], async (file) => {
    const sibling = siblingOf(tables, file, table);
    const ids = parents.filter((parent) => parent.file === file).map(({ row }) => String(row[search.field]));
    return sibling ? findRows<Row>(tables, sibling, { ...search, ids }) : [];
  });
  return found.flat();
}

function withChapters(novel: NovelRow, all: ChapterRow[]): SampleNovel {
  const chapters = all.filter(({ novel_id }) => novel_id === novel.novel_id);
  return { ...novel, chapters_left_out: novel.chapter_count - chapters.length, chapters };
}

/** `state_updates` is a sample of turns, so the chosen trajectories may have no example. */
async function firstExamples(tables: Tables): Promise<StateUpdateExample[]> {
  const [file] = filesOf(tables, "state_updates");
  return file ? headOf(tables, file, EXAMPLES_OF_A_TRAJECTORY) : [];
}
