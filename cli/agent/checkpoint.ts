// The readers that an agent has finished, kept so that no answer is paid for twice.
import { appendFile, mkdir, readFile, truncate, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import * as z from "zod";
import { codeOf, Failure, messageOf } from "../../core/errors.ts";
import { Answer } from "../../schemas/agent-protocol.ts";
import { Count, Sha256 } from "../../schemas/common.ts";
import { EpisodeTally } from "../../schemas/scores.ts";
import { printNote } from "../output.ts";

const Header = z.object({
  release_digest: Sha256,
  agent_sha256: Sha256,
  reader_model: z.string().optional(),
  /** Set where the release is of an earlier simulator than the one that played it. */
  simulator_version: z.int().optional(),
});
type Header = z.infer<typeof Header>;
/** An earlier version kept no answers. */
const Finished = z.object({ tally: EpisodeTally, answers: z.array(Answer).optional() });
export type Finished = z.infer<typeof Finished>;
const Line = Finished.extend({ reader: Count });

export type Checkpoint = {
  finished: Map<number, Finished>;
  keep(reader: number, played: Finished): Promise<void>;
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
  const finished = new Map<number, Finished>();
  let found: Header | undefined;
  try {
    found = text === "" ? undefined : Header.parse(JSON.parse(first));
    for (const { reader, ...played } of fresh ? [] : rest.map((line) => Line.parse(JSON.parse(line))))
      finished.set(reader, played);
  } catch {
    throw refuse("it is not a checkpoint of `evaluate`");
  }
  if (found && !fresh && found.release_digest !== header.release_digest)
    throw refuse("it is for another release");
  if (found && !fresh && found.reader_model !== header.reader_model)
    throw refuse("it is for another reader model");
  if (found && !fresh && found.simulator_version !== header.simulator_version)
    throw refuse("it is for another version of the simulator");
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
  return {
    finished,
    async keep(reader, played) {
      finished.set(reader, played);
      await appendFile(path, `${JSON.stringify({ reader, ...played })}\n`);
    },
  };
}
