// The library's `closedLoop` for another language: each JSON line on stdin is answered with one on stdout.
// It ends when stdin does, so a client that is killed leaves no process behind.
import * as z from "zod";
import { checked } from "../../api/arguments.ts";
import { type AnyLoop, Choice, type ClosedLoopOptions, uncopiedLoop } from "../../api/closed-loop.ts";
import { Failure, problemsOf } from "../../core/errors.ts";
import { linesOf } from "../../core/io/store/objects.ts";
import type { OutputOptions } from "../output.ts";

/** The library checks a reader's number and an answer. */
const Request = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("open"),
    release: z.string(),
    store: z.string().optional(),
    aws: z.boolean().optional(),
    stage: z.string().optional(),
    ...Choice.shape,
  }),
  z.strictObject({ type: z.literal("reset"), reader: z.number().optional(), after: z.number().optional() }),
  z.strictObject({ type: z.literal("step"), answer: z.unknown() }),
]);

class Session {
  #loop: AnyLoop | undefined;
  #underWay = false;

  async open(release: string, options: ClosedLoopOptions): Promise<object> {
    const loop = await uncopiedLoop(release, options);
    [this.#loop, this.#underWay] = [loop, false];
    return { readers: loop.readers, least_reward: loop.leastReward };
  }

  reset(reader?: number, after?: number): object {
    const begun = this.#opened().reset(reader, { after });
    if (after && !("history" in begun)) throw new Failure("bad_call", "`after` is for the writing task");
    this.#underWay = true;
    return begun;
  }

  step(answer: unknown): object {
    try {
      const step = this.#opened().step(answer);
      this.#underWay = !step.done;
      return step;
    } catch (error) {
      if (!(this.#underWay && error instanceof Failure)) throw error;
      // A trainer gives a low reward for a refused answer, and must not do so for a mistake of its own.
      throw new Failure(error.problems.map((problem) => ({ ...problem, code: "agent_failed" })));
    }
  }

  #opened(): AnyLoop {
    if (this.#loop) return this.#loop;
    throw new Failure("bad_call", "no release is open", { hint: 'Send "open" first.' });
  }
}

export async function run({ debug }: OutputOptions): Promise<void> {
  const session = new Session();
  for await (const line of linesOf(process.stdin)) {
    let reply: object;
    try {
      const request = checked(Request, parsed(line));
      if (request.type === "step") reply = session.step(request.answer);
      else if (request.type === "reset") reply = session.reset(request.reader, request.after);
      else reply = await session.open(request.release, request);
    } catch (error) {
      reply = { errors: problemsOf(error).map(({ stack, ...rest }) => (debug ? { ...rest, stack } : rest)) };
    }
    process.stdout.write(`${JSON.stringify(reply)}\n`);
  }
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new Failure("bad_call", "the request is not JSON");
  }
}
