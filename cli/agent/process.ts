// A researcher's agent, in a process of its own: it sees only what is written to it, and can be ended when it hangs.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { Failure, messageOf } from "../../core/errors.ts";
import {
  Answer,
  type Message,
  type Offer,
  PROTOCOL_VERSION,
  type Start,
} from "../../schemas/agent-protocol.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";
import { printNote } from "../output.ts";

/** Far above any answer. Without a limit, output that never ends its line would fill memory. */
const MAX_UNREAD_CHARACTERS = 1 << 20;
/** After its input ends, an agent has this long to finish and exit. */
const EXIT_MS = 3_000;
const SHOWN_CHARACTERS = 200;

export class AgentProcess {
  readonly #child: ChildProcessByStdio<Writable, Readable, Readable>;
  readonly #closed: Promise<void>;
  #unread = "";
  /** How the process ended, once it has. */
  #ended: string | undefined;
  #wake = (): void => undefined;
  #reader = "";
  readonly #strayKeys = new Set<string>();

  constructor(
    readonly file: string,
    [program, ...args]: string[],
    readonly timeoutSeconds: number,
  ) {
    // Python holds back what it prints to a pipe, and would seem to hang.
    this.#child = spawn(program, args, { env: { ...process.env, PYTHONUNBUFFERED: "1", PYTHONUTF8: "1" } });
    this.#child.stdin.on("error", () => undefined);
    this.#child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (this.#unread.length <= MAX_UNREAD_CHARACTERS) this.#unread += text;
      this.#wake();
    });
    this.#child.stderr.setEncoding("utf8").on("data", (text: string) => {
      for (const line of text.trimEnd().split(/\r?\n/)) printNote(`agent: ${line}`);
    });
    this.#closed = new Promise<string>((resolve) => {
      this.#child.on("error", (error) => resolve(`could not be started (${messageOf(error)})`));
      this.#child.on("close", (status, signal) =>
        resolve(signal ? `was ended by ${signal}` : `exited with status ${status}`),
      );
    }).then((how) => {
      this.#ended = how;
      this.#wake();
    });
  }

  start(start: Start): void {
    this.#reader = start.reader_id;
    this.#send({ type: "start", protocol: PROTOCOL_VERSION, ...start });
  }

  observe(event: ObservedEvent): void {
    this.#send({ type: "observe", event });
  }

  async choose(offer: Offer): Promise<Answer> {
    this.#send({ type: "choose", ...offer });
    const fail = (what: string, hint: string, line?: string): Failure =>
      new Failure("agent_failed", `the agent ${what}, on turn ${offer.turn} of reader ${this.#reader}`, {
        file: this.file,
        details: line === undefined ? undefined : [`it wrote: ${line.slice(0, SHOWN_CHARACTERS)}`],
        hint,
      });
    const line = await this.#nextLine(fail);
    const form =
      'Answer each "choose", and nothing else, with one line such as {"chapter_id": "…"}. Log to stderr.';
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      throw fail("wrote a line that is not JSON", form, line);
    }
    const { data: answer, error } = Answer.safeParse(value);
    if (error)
      throw fail(
        `gave a bad answer (${error.issues[0].path.join(".") || "it"}: ${error.issues[0].message})`,
        form,
        line,
      );
    for (const key of Object.keys(value as object)) {
      if (key in Answer.shape || this.#strayKeys.has(key)) continue;
      this.#strayKeys.add(key);
      printNote(`warning: ${JSON.stringify(key)} in an answer means nothing, and is ignored`);
    }
    const offered = offer.candidates.map(({ chapter_id }) => chapter_id);
    if (offered.includes(answer.chapter_id)) return answer;
    throw fail("chose a chapter that was not offered", `The candidates were ${offered.join(", ")}.`, line);
  }

  async close(patient: boolean): Promise<void> {
    this.#child.stdin.end();
    const timer = setTimeout(
      () => {
        this.#child.kill("SIGKILL");
        // A process that the agent started may still hold these open.
        this.#child.stdout.destroy();
        this.#child.stderr.destroy();
      },
      patient ? EXIT_MS : 0,
    );
    await this.#closed;
    clearTimeout(timer);
  }

  #send(message: Message): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async #nextLine(fail: (what: string, hint: string) => Failure): Promise<string> {
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      this.#wake();
    }, this.timeoutSeconds * 1000);
    try {
      for (;;) {
        this.#unread = this.#unread.trimStart();
        const end = this.#unread.indexOf("\n");
        if (end !== -1) {
          const line = this.#unread.slice(0, end);
          this.#unread = this.#unread.slice(end + 1);
          return line.trimEnd();
        }
        if (this.#unread.length > MAX_UNREAD_CHARACTERS)
          throw fail("wrote a line of over a million characters", "Log to stderr.");
        if (this.#ended) throw fail(`${this.#ended} without answering`, "What it wrote to stderr is above.");
        if (late)
          throw fail(
            `gave no answer in ${this.timeoutSeconds} s`,
            "End each answer with a newline and flush it, or raise --timeout.",
          );
        await new Promise<void>((resolve) => (this.#wake = resolve));
      }
    } finally {
      clearTimeout(timer);
    }
  }
}
