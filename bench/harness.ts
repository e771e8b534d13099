// Runs the built CLI and its peers as processes of their own, and measures them from outside.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { median } from "simple-statistics";
import { parse } from "yaml";
import { CORPUS } from "./features/corpus.ts";

export const MAIN = resolve("dist/cli/main.js");

/** Each figure is the median of this many rounds, with ours and the peer taking turns. */
export const ROUNDS = Number(process.env.ROUNDS ?? 3);

/** Seconds, and the peak resident memory of the whole process. */
export type Usage = { wall: number; cpu: number; megabytes: number };

export type Built = Usage & {
  run: string;
  release: string;
  tasks: Record<string, { run: number; reused: number }>;
};

/** `limit` is the most that `ratio` may be, or with `atLeast` the least. */
export type Result = {
  what: string;
  ours: string;
  peer: string;
  ratio: number;
  limit: number;
  atLeast?: boolean;
};

export const scratch = mkdtempSync(join(tmpdir(), "novel-feedback-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function runNode(args: string[], prefix: string[] = []): Usage & { stdout: string } {
  const [program, ...rest] = [...prefix, process.execPath, "--require", resolve("bench/usage.cjs"), ...args];
  const started = performance.now();
  const { status, stdout, stderr, output, error } = spawnSync(program, rest, {
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
  });
  const wall = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${error?.message ?? stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3] ?? "");
  return { wall, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: Math.round(maxRSS / 1024), stdout };
}

/** A peer times itself, so that its start is not held against it. */
export function runPeer(name: string, file: string): Pick<Usage, "wall" | "cpu"> {
  const { wall_ms, cpu_ms } = JSON.parse(runNode(["bench/ingest/peer.mjs", name, file]).stdout);
  return { wall: wall_ms / 1000, cpu: cpu_ms / 1000 };
}

export function build(manifest: object, store: string, prefix?: string[]): Built {
  const path = join(scratch, "manifest.json");
  writeFileSync(path, JSON.stringify(manifest));
  const flags = ["--store", store, "--mirror", CORPUS, "--workers", "2", "--json"];
  const { stdout, ...usage } = runNode([MAIN, "build", path, ...flags], prefix);
  return { ...JSON.parse(stdout), ...usage };
}

/** Gives `use` a store that does not exist yet, and removes it afterwards. */
export async function withStore<T>(use: (store: string) => T | Promise<T>): Promise<T> {
  const store = mkdtempSync(join(scratch, "store-"));
  try {
    return await use(store);
  } finally {
    rmSync(store, { recursive: true });
  }
}

export function sourceOf(id: string, kind: string, path: string, publish = "derived"): object {
  const license = { spdx: "NOASSERTION", class: "benchmark", publish };
  return { id, kind, access: "open", license, files: [{ path }] };
}

/** A build with next to no work but that of `sources`. */
export function smallManifest(...sources: object[]): object {
  const novel = sourceOf("novel", "novel_text", resolve("manifests/sample/lantern-zh.txt"));
  return { dataset: "bench", seed: 1, simulation: { trajectories: 10 }, sources: [novel, ...sources] };
}

/** Without the closed loop, which would only add the same time to everything that is compared. */
export function classics(trajectories: number): { sources: object[] } {
  const { evaluation, ...manifest } = parse(readFileSync("manifests/classics.yaml", "utf8"));
  return { ...manifest, simulation: { ...manifest.simulation, trajectories } };
}

/** The median of each figure that `round` gives. */
export async function medians<Name extends string>(
  round: () => Promise<Record<Name, number>> | Record<Name, number>,
  rounds = ROUNDS,
): Promise<Record<Name, number>> {
  const all: Record<Name, number>[] = [];
  for (let i = 0; i < rounds; i++) all.push(await round());
  const names = Object.keys(all[0]) as Name[];
  return Object.fromEntries(names.map((name) => [name, median(all.map((one) => one[name]))])) as Record<
    Name,
    number
  >;
}

export function against(what: string, ours: number, peerName: string, peer: number, limit: number): Result {
  return {
    what,
    ours: `${ours.toFixed(2)} s`,
    peer: `${peerName} ${peer.toFixed(2)} s`,
    ratio: ours / peer,
    limit,
  };
}

const MEGABYTES = 1024;

/** Of the whole process, whose threads share it. */
export function withinMemory(what: string, megabytes: number, more = ""): Result {
  return {
    what,
    ours: `${megabytes} MB${more}`,
    peer: `${MEGABYTES} MB`,
    ratio: megabytes / MEGABYTES,
    limit: 1,
  };
}
