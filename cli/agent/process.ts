// A researcher's agent, in a process of its own: it sees only what is written to it, and can be ended when it hangs.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import type { Agent } from "../../core/agents/agent.ts";
import { Failure, messageOf } from "../../core/errors.ts";
import { type Asking, answerIn, formOf, placeOf } from "../../core/loop/game.ts";
import { type Message, type Offer, PROTOCOL_VERSION } from "../../schemas/agent-protocol.ts";
import { printNote } from "../output.ts";
import type { Launch } from "./launch.ts";

/** Far above any answer. Without a limit, output that never ends its line would fill memory. */
const MAX_UNREAD_CHARACTERS = 1 << 20;
/** After its input ends, an agent has this long to finish and exit. */
const EXIT_MS = 3_000;
const SHOWN_CHARACTERS = 200;

/** Each is warned of once, however many copies of an agent run. */
const strayKeys = new Set<string>();

export class AgentProcess {
  readonly #child: ChildProcessByStdio<Writable, Readable, Readable>;
  readonly #closed: Promise<void>;
  #unread = "";
  /** How the process ended, once it has. */
  #ended: string | undefined;
  #wake = (): void => undefined;

  constructor(
    readonly launch: Launch,
    readonly timeoutSeconds: number,
  ) {
    const [program, ...args] = launch.command;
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

  /** Begins with a new reader. */
  start<A>(game: Asking<A>): Agent<A> {
    this.#send({ type: "start", protocol: PROTOCOL_VERSION, ...game.start });
    return {
      choose: (offer) => this.#answer(game, offer),
      observe: (event) => this.#send({ type: "observe", event }),
    };
  }

  async #answer<A>(game: Asking<A>, offer: Offer): Promise<A> {
    this.#send(game.name === "write" ? { type: "write", turn: offer.turn } : { type: "choose", ...offer });
    const fail = (what: string, hint: string, line?: string): Failure =>
      new Failure("agent_failed", `the agent ${what}, ${placeOf(game)}`, {
        file: this.launch.name,
        details:
          line === undefined ? undefined : [`it wrote: ${line.slice(0, SHOWN_CHARACTERS).toWellFormed()}`],
        hint,
      });
    const line = await this.#nextLine(fail);
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      throw fail("wrote a line that is not JSON", `${formOf(game.name)} Log to stderr.`, line);
    }
    const answer = answerIn(game, value, ({ what, hint }) => fail(what, hint, line));
    for (const key of Object.keys(value as object)) {
      if (key in game.schema.shape || strayKeys.has(key)) continue;
      strayKeys.add(key);
      printNote(`warning: ${JSON.stringify(key)} in an answer means nothing in this task, and is ignored`);
    }
    return answer;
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
