// The least that releasing rows can cost: serialising, compressing and hashing them, once they are in memory.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sha256 } from "../core/digest.ts";
import { GZIP_LEVEL } from "../core/io/table-writer.ts";
import { sumOf } from "../core/math/numbers.ts";
import type { PublicManifest } from "../schemas/release.ts";

const ROWS_A_BLOCK = 32;

/** CPU seconds, for the rows of a gzipped table file. Reading them is not counted. */
function secondsToWrite(file: Buffer): number {
  const content = gunzipSync(file);
  let seconds = 0;
  for (let start = 0; start < content.length; ) {
    const rows: unknown[] = [];
    for (let end = 0; start < content.length && rows.length < ROWS_A_BLOCK; start = end + 1) {
      end = content.indexOf("\n", start);
      rows.push(JSON.parse(content.toString("utf8", start, end)));
    }
    const before = process.cpuUsage();
    const bytes = Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
    sha256(bytes);
    gzipSync(bytes, { level: GZIP_LEVEL });
    const { user, system } = process.cpuUsage(before);
    seconds += (user + system) / 1e6;
  }
  return seconds;
}

export function secondsToRewrite(release: string, tables: string[]): number {
  const { files }: PublicManifest = JSON.parse(readFileSync(join(release, "public_manifest.json"), "utf8"));
  return sumOf(
    files.filter(({ table }) => tables.includes(table)),
    ({ path }) => secondsToWrite(readFileSync(join(release, path))),
  );
}
