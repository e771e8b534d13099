import { join, parse } from "node:path";
import { openArena } from "../../api/arena.ts";
import type { StoreOptions } from "../../api/target.ts";
import { digestOf } from "../../core/digest.ts";
import { Failure } from "../../core/errors.ts";
import { type Arena, Match } from "../../core/model/evaluation/arena.ts";
import { labelOf, MEMORY, NO_UPDATE, ORACLE, PLANNING_FULL } from "../../core/model/evaluation/entrants.ts";
import { playOutside } from "../../core/model/evaluation/outside.ts";
import { Standings } from "../../core/model/evaluation/standings.ts";
import { MAIN, scorecard } from "../../core/model/evaluation/trials.ts";
import { PROTOCOL_VERSION } from "../../schemas/agent-protocol.ts";
import type { Split } from "../../schemas/common.ts";
import type { Gain } from "../../schemas/leaderboard.ts";
import { type Checkpoint, openCheckpoint } from "../agent/checkpoint.ts";
import { launchOf } from "../agent/launch.ts";
import { AgentProcess } from "../agent/process.ts";
import { columns, type OutputOptions, printNote, printResult } from "../output.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;
const MAX_TIMEOUT_SECONDS = 86_400;
const NOTE_EVERY_MS = 5_000;

/** Played on the same readers, for comparison. */
const RIVALS = [NO_UPDATE, MEMORY, PLANNING_FULL, ORACLE];
const YOURS = "your agent";

const NO_RECAPS = "Your agent never set `recap`. Every built-in agent does, and gains much by it.";
const NOT_RUN = "The agent was not run: all of this is from the checkpoint. --fresh runs it again.";

type Options = OutputOptions &
  StoreOptions & {
    agent: string;
    split: Split | "all";
    readers?: number;
    timeout?: number;
    checkpoint?: string;
    fresh?: boolean;
  };

export async function run(reference: string, options: Options): Promise<void> {
  const { split, timeout = DEFAULT_TIMEOUT_SECONDS } = options;
  if (!(timeout > 0 && timeout <= MAX_TIMEOUT_SECONDS)) {
    throw new Failure("bad_call", `--timeout must be above 0 and at most ${MAX_TIMEOUT_SECONDS} seconds`);
  }
  const launch = await launchOf(options.agent);
  const { release, arena, readers } = await openArena(reference, options);

  const header = { release_digest: release.manifest.release_digest, agent_sha256: launch.sha256 };
  const name = `${parse(options.agent).name}-${digestOf({ ...header, PROTOCOL_VERSION }).slice(0, 12)}.jsonl`;
  const path = options.checkpoint ?? join("evaluations", name);
  const checkpoint = await openCheckpoint(path, header, Boolean(options.fresh));
  const left = readers.filter((reader) => !checkpoint.finished.has(reader));
  const resumed = readers.length - left.length;
  printNote(`${readers.length} readers of ${release.name}; ${resumed} already finished in ${path}`);
  if (left.length > 0)
    await playAll(arena, left, new AgentProcess(options.agent, launch.command, timeout), checkpoint, path);

  const standings = new Standings();
  for (const reader of readers) {
    const card = scorecard(MAIN, new Match(arena, reader), RIVALS, false);
    const own = checkpoint.finished.get(reader);
    if (own) standings.add({ ...card, tallies: { ...card.tallies, [YOURS]: own } });
  }
  const standing = standings.standing(YOURS);
  const baselines = RIVALS.map(({ name, planner }) => ({
    name,
    planner,
    ...standings.gain(labelOf({ name, planner })),
  }));
  const result = {
    release: release.name,
    agent: options.agent,
    split,
    resumed,
    checkpoint: path,
    ...standing,
    baselines,
  };
  printResult(options, result, [
    ...columns([
      ["agent", "return", "DSTG", "nDSTG", "95% interval"],
      gainRow(YOURS, standing),
      ...baselines.map((rival) => gainRow(labelOf(rival), rival)),
    ]),
    "",
    ...columns(
      Object.entries(standing.metrics).map(([metric, { value }]) => [metric, value ?? "not measured"]),
    ),
    ...(standing.metrics.recap_rate.value === 0 ? [NO_RECAPS] : []),
    ...(left.length === 0 ? [NOT_RUN] : []),
  ]);
}

async function playAll(
  arena: Arena,
  readers: number[],
  agent: AgentProcess,
  checkpoint: Checkpoint,
  path: string,
): Promise<void> {
  let noted = Date.now();
  try {
    for (const [done, reader] of readers.entries()) {
      await checkpoint.keep(reader, await playOutside(new Match(arena, reader), agent));
      if (Date.now() - noted < NOTE_EVERY_MS) continue;
      noted = Date.now();
      printNote(`readers ${done + 1}/${readers.length}`);
    }
  } catch (error) {
    await agent.close(false);
    const kept = checkpoint.finished.size;
    if (kept > 0)
      printNote(`${kept} finished readers are kept. If you edit the agent, --checkpoint ${path} resumes.`);
    throw error;
  }
  await agent.close(true);
}

function gainRow(label: string, { return: total, dstg, ndstg, ndstg_interval }: Gain): (string | number)[] {
  return [label, total ?? "-", dstg ?? "-", ndstg ?? "-", ndstg_interval?.join(" to ") ?? "-"];
}
