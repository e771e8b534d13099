// The write stage beside a bare client that sends the same requests. WRITER_ENDPOINT names a running server.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import pLimit from "p-limit";
import { keys } from "../../core/io/store/layout.ts";
import { sumOf } from "../../core/math/numbers.ts";
import { build, type Result, withStore } from "../harness.ts";

const CONCURRENCY = 8;

function readAll<T>(folder: string): T[] {
  return readdirSync(folder).map((file) => JSON.parse(readFileSync(join(folder, file), "utf8")));
}

export async function writing(): Promise<Result[]> {
  const endpoint = process.env.WRITER_ENDPOINT;
  if (!endpoint) throw new Error("Start a server with 8 slots and no prompt cache, and set WRITER_ENDPOINT.");
  const license = { spdx: "NOASSERTION", class: "benchmark", publish: "text" };
  const files = [{ path: resolve("manifests/sample/moby-dick.txt") }];
  const settings = {
    stories: 1,
    readers: 16,
    chapters: 2,
    candidates: 2,
    chapter_tokens: 48,
    levels: ["candidate"],
  };
  const manifest = {
    dataset: "bench",
    seed: 1,
    simulation: { trajectories: 10 },
    writing: { model: { endpoint, name: "writer", license }, ...settings, concurrency: CONCURRENCY },
    sources: [{ id: "novel", kind: "novel_text", access: "open", license, files }],
  };
  return withStore(async (store) => {
    const { run } = build(manifest, store);
    const [{ wall_ms }] = readAll<{ wall_ms: number }>(join(store, keys.records(run, "write")));
    const records = readAll<{ request: object; tokens: number }>(join(store, keys.answers()));
    const ours = (1000 * sumOf(records, ({ tokens }) => tokens)) / wall_ms;

    const started = performance.now();
    const counts = await pLimit(CONCURRENCY).map(records, async ({ request }) => {
      const response = await fetch(`${endpoint}/chat/completions`, {
        method: "POST",
        body: JSON.stringify(request),
      });
      return ((await response.json()) as { usage: { total_tokens: number } }).usage.total_tokens;
    });
    const bare = (1000 * sumOf(counts, Number)) / (performance.now() - started);
    const what = `Tokens a second of the write stage, ${records.length} requests, ${CONCURRENCY} at once`;
    return [
      {
        what,
        ours: ours.toFixed(0),
        peer: `A bare client, ${bare.toFixed(0)}`,
        ratio: ours / bare,
        limit: 0.9,
        atLeast: true,
      },
    ];
  });
}
