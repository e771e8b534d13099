import { Calibration } from "../../schemas/calibration.ts";
import { Split } from "../../schemas/common.ts";
import { Leaderboard } from "../../schemas/leaderboard.ts";
import { Quality } from "../../schemas/quality.ts";
import type { PublicManifest, RESULT_FILES } from "../../schemas/release.ts";
import { TABLES, type Table } from "../../schemas/tables.ts";
import type { Document } from "../release/documents.ts";
import { readSamples, type Samples } from "./samples/samples.ts";
import type { Tables } from "./samples/scan.ts";

/** A release whose tables are in place. Documents are made from this alone, so the licence gate holds for them. */
export type SealedRelease = Tables & {
  /** calibration.json, quality.json and, if the closed loop ran, leaderboard.json. */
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
  samples: Samples;
};

export async function readContents(release: SealedRelease): Promise<Contents> {
  const result = (path: (typeof RESULT_FILES)[number]): unknown => {
    const found = release.results.find((document) => document.path === path);
    return found && JSON.parse(found.text);
  };
  return {
    manifest: release.manifest,
    tables: TABLES.map((table) => summarise(release.manifest, table)).filter(({ rows }) => rows > 0),
    calibration: Calibration.parse(result("calibration.json")),
    quality: Quality.parse(result("quality.json")),
    leaderboard: Leaderboard.optional().parse(result("leaderboard.json")),
    samples: await readSamples(release),
  };
}

function summarise(manifest: PublicManifest, table: Table): TableSummary {
  const files = manifest.files.filter((file) => file.table === table);
  const splits = Split.options.map((split) => ({
    split,
    rows: files.reduce((sum, file) => sum + (file.split === split ? file.rows : 0), 0),
  }));
  return {
    table,
    rows: splits.reduce((sum, { rows }) => sum + rows, 0),
    bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
    splits: splits.filter(({ rows }) => rows > 0),
  };
}
