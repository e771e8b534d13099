// One outside agent's part in `evaluate`: it plays the readers that its checkpoint lacks.

import { join, parse } from "node:path";
import type { Contest } from "../../api/arena.ts";
import type { Agent } from "../../core/agents/agent.ts";
import { now } from "../../core/awaitable.ts";
import { digestOf } from "../../core/digest.ts";
import { Failure } from "../../core/errors.ts";
import { play } from "../../core/loop/episode.ts";
import { answerIn, type Game } from "../../core/loop/game.ts";
import type { ReaderModelName } from "../../core/readers/readers.ts";
import { PROTOCOL_VERSION } from "../../schemas/agent-protocol.ts";
import { SIMULATOR_VERSION } from "../../schemas/calibration.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";
import { printNote } from "../output.ts";
import { type Header, openCheckpoint } from "./checkpoint.ts";
import type { Launch } from "./launch.ts";
import { AgentProcess } from "./process.ts";

const NOTE_EVERY_MS = 5_000;

export type EntryOptions = {
  readerModel: ReaderModelName;
  timeout: number;
  concurrency: number;
  checkpoint?: string;
  fresh?: boolean;
};

/** `resumed` counts the readers that were finished before. */
export type Entry<A> = { checkpoint: string; resumed: number; answers: Map<number, A[]> };

/** `setting` is what else decides the answers. */
export type Field<A> = Contest & {
  game(reader: number): Game<A>;
  /** Another server gets another default checkpoint, but one that has only moved can go on with --checkpoint. */
  server?: string;
  setting?: Pick<Header, "turns" | "writer_model" | "perceiver">;
  /** A reader with a model needs time before it can react to an answer, and to word its feedback. */
  prepare?(answer: A): Promise<void>;
  worded?(game: Game<A>, event: ObservedEvent): Promise<ObservedEvent>;
};

export async function enter<A>(field: Field<A>, launch: Launch, options: EntryOptions): Promise<Entry<A>> {
  const { release, readers } = field;
  // An agent inherits the environment.
  delete process.env[release.manifest.parameters.evaluation?.secret_seed_env ?? ""];
  const header = {
    release_digest: release.manifest.release_digest,
    agent_sha256: launch.sha256,
    reader_model: options.readerModel === "linear" ? undefined : options.readerModel,
    simulator_version:
      release.manifest.generator.simulator_version < SIMULATOR_VERSION ? SIMULATOR_VERSION : undefined,
    ...field.setting,
  };
  const name = `${parse(launch.name).name}-${digestOf({ ...header, PROTOCOL_VERSION, server: field.server }).slice(0, 12)}.jsonl`;
  const path = options.checkpoint ?? join("evaluations", name);
  const { found, keep } = await openCheckpoint(path, header, Boolean(options.fresh));
  const answers = new Map<number, A[]>();
  for (const reader of readers)
    if (found.has(reader))
      answers.set(reader, await checkedAnswers(field, reader, found.get(reader) ?? [], path));
  const resumed = answers.size;
  printNote(`${readers.length} readers of ${release.name}; ${resumed} already finished in ${path}`);

  const left = readers.filter((reader) => !answers.has(reader));
  let noted = Date.now();
  const finish = async (reader: number, given: A[]): Promise<void> => {
    await keep(reader, given);
    answers.set(reader, given);
    if (Date.now() - noted < NOTE_EVERY_MS) return;
    noted = Date.now();
    printNote(`readers ${answers.size}/${readers.length}`);
  };
  const copies = Array.from({ length: Math.min(options.concurrency, left.length) }, () =>
    playFrom(left, field, new AgentProcess(launch, options.timeout), finish),
  );
  // After one copy has failed, the others finish the readers that they have begun.
  const failed = (await Promise.allSettled(copies)).find((copy) => copy.status === "rejected");
  if (!failed) return { checkpoint: path, resumed, answers };
  if (answers.size > 0)
    printNote(
      `${answers.size} finished readers are kept. If you edit the agent, --checkpoint ${path} resumes.`,
    );
  throw failed.reason;
}

/** Takes readers from `left`, which the other copies of the agent share, until none is left. */
async function playFrom<A>(
  left: number[],
  field: Field<A>,
  agent: AgentProcess,
  finish: (reader: number, answers: A[]) => Promise<void>,
): Promise<void> {
  try {
    for (let reader = left.shift(); reader !== undefined; reader = left.shift()) {
      const game = field.game(reader);
      await playWith(field, game, agent.start(game));
      await finish(reader, game.episode.answers);
    }
  } catch (error) {
    left.length = 0;
    await agent.close(false);
    throw error;
  }
  await agent.close(true);
}

async function playWith<A>({ prepare, worded }: Field<A>, game: Game<A>, agent: Agent<A>): Promise<void> {
  if (!prepare || !worded) return play(game.episode, agent);
  for (const { episode } = game; episode.offer; ) {
    const answer = await ("write" in agent ? agent.write(episode.offer) : agent.choose(episode.offer));
    await prepare(answer);
    const event = await episode.step(answer);
    if (event) agent.observe(await worded(game, event));
  }
}

/** A checkpoint is a file that anyone can edit, so its answers meet the same rules as an agent's. */
async function checkedAnswers<A>(
  field: Field<A>,
  reader: number,
  values: unknown[],
  file: string,
): Promise<A[]> {
  const game = field.game(reader);
  const refuse = (): Failure =>
    new Failure("bad_call", `its answers do not fit reader ${game.start.reader_id}`, {
      file,
      hint: "--fresh discards it.",
    });
  if (values.length !== game.start.turns) throw refuse();
  for (const value of values) {
    const answer = answerIn(game, value, refuse);
    await field.prepare?.(answer);
    now(game.episode.step(answer));
  }
  return game.episode.answers;
}
