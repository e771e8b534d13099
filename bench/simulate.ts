// Times a simulate task against serialising, compressing and hashing its own output.
// Usage: npx tsx bench/simulate.ts STORE/derived/calibrate/KEY/world.jsonl [READERS]

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sha256 } from "../core/digest.ts";
import { CheckedStore } from "../core/io/store/checked.ts";
import { FolderStore } from "../core/io/store/folder.ts";
import { valuesOf } from "../core/io/store/objects.ts";
import { Workspace } from "../core/io/store/workspace.ts";
import { gunzipped } from "../core/io/table-reader.ts";
import { GZIP_LEVEL } from "../core/io/table-writer.ts";
import { task } from "../core/stages/simulate/run.ts";
import { Parts } from "../core/stages/stage.ts";

const ROUNDS = 4;
const ROWS_A_BLOCK = 32;

async function cpuSeconds<T>(work: () => T | Promise<T>): Promise<[number, T]> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1e6, result];
}

function peer(rows: object[]): void {
  for (let first = 0; first < rows.length; first += ROWS_A_BLOCK) {
    const lines = rows.slice(first, first + ROWS_A_BLOCK).map((row) => `${JSON.stringify(row)}\n`);
    const bytes = Buffer.from(lines.join(""));
    sha256(bytes);
    gzipSync(bytes, { level: GZIP_LEVEL });
  }
}

const [worldFile, readers = "2000"] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "novel-feedback-bench-"));
try {
  const store = new FolderStore(folder);
  const world = await new Workspace(store, "derived/").save("world.jsonl", readFileSync(worldFile));
  for (let round = 0; round < ROUNDS; round++) {
    const workspace = new Workspace(store, `derived/${round}/`);
    const shard = { world, first: round * Number(readers), count: Number(readers) };
    const [ours, { parts }] = await cpuSeconds(async () =>
      Parts.parse(
        await task(shard, {
          store: new CheckedStore(store).expect(world),
          workspace,
          key: "",
          timeLeft: () => 0,
        }),
      ),
    );
    let theirs = 0;
    for (const { key } of parts) {
      const rows: object[] = [];
      for await (const row of valuesOf<object>(gunzipped(store.read(key)))) rows.push(row);
      theirs += (await cpuSeconds(() => peer(rows)))[0];
    }
    const figures = `task ${ours.toFixed(2)} s, peer ${theirs.toFixed(2)} s, ratio ${(ours / theirs).toFixed(2)}`;
    console.log(
      `${round === 0 ? "cold" : "warm"}: ${figures}, ${Math.round(shard.count / ours)} readers a second`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
