// The readers that an agent has finished, kept so that no answer is paid for twice.
import { appendFile, mkdir, readFile, truncate, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import pLimit from "p-limit";
import * as z from "zod";
import { codeOf, Failure, messageOf } from "../../core/errors.ts";
import { Count, Sha256 } from "../../schemas/common.ts";
import { printNote } from "../output.ts";

const Header = z.object({
  release_digest: Sha256,
  agent_sha256: Sha256,
  reader_model: z.string().optional(),
  /** Set where the release is of an earlier simulator than the one that played it. */
  simulator_version: z.int().optional(),
  /** These are set only for the writing task. */
  turns: z.int().optional(),
  writer_model: z.string().optional(),
  perceiver: z.string().optional(),
});
export type Header = z.infer<typeof Header>;

/** What must be the same for a checkpoint to go on. */
const SAME: [keyof Header, string][] = [
  ["release_digest", "release"],
  ["reader_model", "reader model"],
  ["simulator_version", "version of the simulator"],
  ["turns", "task or number of turns"],
  ["writer_model", "writer's model"],
  ["perceiver", "--reader-endpoint"],
];

/** An earlier version kept no answers, and its readers are played again. */
const Line = z.object({ reader: Count, answers: z.array(z.unknown()).optional() });

export type Checkpoint = {
  /** Each reader's answers, as they were found. */
  found: Map<number, unknown[]>;
  keep(reader: number, answers: unknown[]): Promise<void>;
};

export async function openCheckpoint(path: string, header: Header, fresh: boolean): Promise<Checkpoint> {
  const refuse = (message: string): Failure =>
    new Failure("bad_call", message, { file: path, hint: "Name another file with --checkpoint." });
  const text = await readFile(path, "utf8").catch((error: unknown) => {
    if (codeOf(error) === "ENOENT") return "";
    throw refuse(messageOf(error));
  });
  // A killed command may have left half a line.
  const whole = text.slice(0, text.lastIndexOf("\n") + 1);
  const [first, ...rest] = whole.split("\n").slice(0, -1);
  const finished = new Map<number, unknown[]>();
  let found: Header | undefined;
  try {
    found = text === "" ? undefined : Header.parse(JSON.parse(first));
    for (const { reader, answers } of fresh ? [] : rest.map((line) => Line.parse(JSON.parse(line))))
      if (answers) finished.set(reader, answers);
  } catch {
    throw refuse("it is not a checkpoint of `evaluate`");
  }
  for (const [field, name] of SAME)
    if (found && !fresh && found[field] !== header[field]) throw refuse(`it is for another ${name}`);
  if (found && !fresh && found.agent_sha256 !== header.agent_sha256) {
    printNote(`warning: the agent has changed since ${path} was begun, so the score will mix both`);
  }
  try {
    await mkdir(dirname(path), { recursive: true });
    if (found && !fresh) await truncate(path, Buffer.byteLength(whole));
    else await writeFile(path, `${JSON.stringify(header)}\n`);
  } catch (error) {
    throw refuse(messageOf(error));
  }
  const inTurn = pLimit(1);
  return {
    found: finished,
    keep: (reader, answers) => inTurn(() => appendFile(path, `${JSON.stringify({ reader, answers })}\n`)),
  };
}
