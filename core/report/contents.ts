import { Calibration } from "../../schemas/calibration.ts";
import { Split } from "../../schemas/common.ts";
import { Leaderboard } from "../../schemas/leaderboard.ts";
import { Metrics } from "../../schemas/metrics.ts";
import { CONFIG_FILE, METRICS_FILE, MODEL_FOLDER, ModelConfig } from "../../schemas/model.ts";
import { Quality } from "../../schemas/quality.ts";
import { Reality } from "../../schemas/reality.ts";
import type { PublicManifest } from "../../schemas/release.ts";
import { WRITING_FILE, Writing } from "../../schemas/writing.ts";
import { sumOf } from "../math/numbers.ts";
import type { Document } from "../release/documents.ts";
import type { Table } from "../tables/table.ts";
import { TABLES } from "../tables/tables.ts";
import { needsAttention } from "./concerns.ts";
import { type BooksOf, readBooks } from "./samples/books.ts";
import { readSamples, type Samples } from "./samples/samples.ts";
import type { Tables } from "./samples/scan.ts";

/** A release whose tables are in place. Documents are made from this alone, so the licence gate holds for them. */
export type SealedRelease = Tables & {
  /** The documents that stages released, such as calibration.json. */
  results: Document[];
};

export type TableSummary = {
  table: Table;
  rows: number;
  bytes: number;
  /** Those that have rows. */
  splits: { split: Split; rows: number }[];
};

/** All that the documents say of a release. */
export type Contents = {
  manifest: PublicManifest;
  /** Those that have rows. */
  tables: TableSummary[];
  calibration: Calibration;
  quality: Quality;
  leaderboard: Leaderboard | undefined;
  reality: Reality | undefined;
  learned: { config: ModelConfig; metrics: Metrics } | undefined;
  writing: Writing | undefined;
  samples: Samples;
  /** Of the files that need attention. */
  booksOf: BooksOf;
};

export async function readContents(release: SealedRelease): Promise<Contents> {
  const result = (path: string): unknown => {
    const found = release.results.find((document) => document.path === path);
    return found && JSON.parse(found.text);
  };
  const config = ModelConfig.optional().parse(result(MODEL_FOLDER + CONFIG_FILE));
  return {
    manifest: release.manifest,
    tables: TABLES.map((table) => summarise(release.manifest, table)).filter(({ rows }) => rows > 0),
    calibration: Calibration.parse(result("calibration.json")),
    quality: Quality.parse(result("quality.json")),
    leaderboard: Leaderboard.optional().parse(result("leaderboard.json")),
    reality: Reality.optional().parse(result("reality.json")),
    learned: config && { config, metrics: Metrics.parse(result(MODEL_FOLDER + METRICS_FILE)) },
    writing: Writing.optional().parse(result(WRITING_FILE)),
    samples: await readSamples(release),
    booksOf: await readBooks(release, needsAttention),
  };
}

function summarise(manifest: PublicManifest, table: Table): TableSummary {
  const files = manifest.files.filter((file) => file.table === table.name);
  const splits = Split.options.map((split) => ({
    split,
    rows: sumOf(files, (file) => (file.split === split ? file.rows : 0)),
  }));
  return {
    table,
    rows: sumOf(files, ({ rows }) => rows),
    bytes: sumOf(files, ({ bytes }) => bytes),
    splits: splits.filter(({ rows }) => rows > 0),
  };
}
