// `evaluate` with examples/writer.py, beside a bare client that sends the same requests. WRITER_ENDPOINT names a server.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import pLimit from "p-limit";
import { build, MAIN, type Result, scratch, smallManifest, sourceOf, withStore } from "../harness.ts";

const [CONCURRENCY, READERS, TURNS] = [4, 8, 1];
/** In place of what the agent asks for, so that a slow server ends in minutes. */
const MAX_TOKENS = 170;

export function evaluate(): Promise<Result[]> {
  const endpoint = process.env.WRITER_ENDPOINT;
  if (!endpoint) throw new Error("Start a server with 4 slots and no prompt cache, and set WRITER_ENDPOINT.");
  let tokens = 0;
  async function ask(body: string): Promise<string> {
    const answer = await (await fetch(`${endpoint}/chat/completions`, { method: "POST", body })).text();
    tokens += JSON.parse(answer).usage.total_tokens;
    return answer;
  }
  async function rateOf(work: () => Promise<unknown>): Promise<number> {
    const [before, started] = [tokens, performance.now()];
    await work();
    return (1000 * (tokens - before)) / (performance.now() - started);
  }
  return withStore(async (store) => {
    const novel = sourceOf("moby-dick", "novel_text", resolve("manifests/sample/moby-dick.txt"), "text");
    const { release } = build(smallManifest(novel), store);
    const bodies: string[] = [];
    const recorder = createServer(async (request, response) => {
      const body = JSON.stringify({ ...JSON.parse(await text(request)), max_tokens: MAX_TOKENS });
      bodies.push(body);
      response.end(await ask(body));
    }).listen(0, "127.0.0.1");
    await once(recorder, "listening");
    const flags = {
      task: "write",
      agent: resolve("examples/writer.py"),
      split: "all",
      readers: READERS,
      turns: TURNS,
      concurrency: CONCURRENCY,
      "writer-endpoint": `http://127.0.0.1:${(recorder.address() as AddressInfo).port}`,
      "writer-model": "writer",
    };
    const args = [
      MAIN,
      "evaluate",
      release,
      "--fresh",
      ...Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
    ];
    const ours = await rateOf(() => promisify(execFile)(process.execPath, args, { cwd: scratch })).finally(
      () => recorder.close(),
    );
    const bare = await rateOf(() => pLimit(CONCURRENCY).map(bodies, ask));
    return [
      {
        what: `Tokens a second of a whole \`evaluate --task write\`, ${bodies.length} requests, ${CONCURRENCY} at once`,
        ours: ours.toFixed(0),
        peer: `A bare client, ${bare.toFixed(0)}`,
        ratio: ours / bare,
        limit: 0.9,
        atLeast: true,
      },
    ];
  });
}
