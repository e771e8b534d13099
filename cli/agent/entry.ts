// One outside agent's part in `evaluate`: it plays the readers that its checkpoint lacks.

import { join, parse } from "node:path";
import { digestOf } from "../../core/digest.ts";
import { type Arena, Match } from "../../core/loop/arena.ts";
import { play } from "../../core/loop/episode.ts";
import { Referee } from "../../core/loop/referee.ts";
import type { ReaderModelName } from "../../core/readers/readers.ts";
import type { Release } from "../../core/release/read/open.ts";
import { PROTOCOL_VERSION } from "../../schemas/agent-protocol.ts";
import { SIMULATOR_VERSION } from "../../schemas/calibration.ts";
import { printNote } from "../output.ts";
import { type Checkpoint, type Finished, openCheckpoint } from "./checkpoint.ts";
import type { Launch } from "./launch.ts";
import { AgentProcess } from "./process.ts";

const NOTE_EVERY_MS = 5_000;

export type Contest = { release: Release; arena: Arena; readers: number[] };

type Options = {
  agent: string;
  readerModel: ReaderModelName;
  timeout: number;
  checkpoint?: string;
  fresh?: boolean;
};

/** `resumed` counts the readers that were finished before. */
export type Entry = { checkpoint: string; resumed: number; finished: Map<number, Finished> };

export async function enter(
  { release, arena, readers }: Contest,
  launch: Launch,
  options: Options,
): Promise<Entry> {
  const header = {
    release_digest: release.manifest.release_digest,
    agent_sha256: launch.sha256,
    reader_model: options.readerModel === "linear" ? undefined : options.readerModel,
    simulator_version:
      release.manifest.generator.simulator_version < SIMULATOR_VERSION ? SIMULATOR_VERSION : undefined,
  };
  const name = `${parse(options.agent).name}-${digestOf({ ...header, PROTOCOL_VERSION }).slice(0, 12)}.jsonl`;
  const path = options.checkpoint ?? join("evaluations", name);
  const checkpoint = await openCheckpoint(path, header, Boolean(options.fresh));
  const { finished } = checkpoint;
  const left = readers.filter((reader) => !finished.get(reader)?.answers);
  const resumed = readers.length - left.length;
  printNote(`${readers.length} readers of ${release.name}; ${resumed} already finished in ${path}`);
  if (left.length > 0)
    await playAll(
      arena,
      left,
      new AgentProcess(options.agent, launch.command, options.timeout),
      checkpoint,
      path,
    );
  return { checkpoint: path, resumed, finished };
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
      const referee = new Referee(new Match(arena, reader));
      agent.start(referee.match.start);
      await play(referee.episode, agent);
      await checkpoint.keep(reader, { tally: referee.tally(), answers: referee.episode.answers });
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
