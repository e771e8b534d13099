// Who writes a study's turn: the author, a researcher's agent in a process of its own, or a built-in agent's model.
import { randomUUID } from "node:crypto";
import type { Agent } from "../core/agents/agent.ts";
import type { Budget } from "../core/io/models/budget.ts";
import type { Reader, StudyDatabase } from "../core/study/database.ts";
import { knownOf, mounted, observedIn, turnsIn, wishesFor } from "../core/study/design/agents.ts";
import type { Shelf } from "../core/study/design/shelf.ts";
import { storyFor, storySoFar, writtenTurn } from "../core/study/design/stories.ts";
import type { Writer } from "../core/study/desk.ts";
import { LENGTHS, passageFault, shownText } from "../core/text/passages.ts";
import { WriteAnswer } from "../schemas/agent-protocol.ts";
import { AUTHOR, type Study } from "../schemas/pilot.ts";
import type { Launch } from "./agent/launch.ts";
import { AgentProcess } from "./agent/process.ts";
import { printWarning } from "./output.ts";

const ANSWER_SECONDS = 300;
const IDLE_MS = 30 * 60_000;
const MAX_PROCESSES = 50;

export async function writersOf(
  study: Study,
  launches: Map<string, Launch>,
  shelf: Shelf,
  db: StudyDatabase,
  budget: Budget,
): Promise<Writer> {
  const byModel =
    study.model &&
    (await (await import("../core/study/writer.ts")).writerOf(study, study.model, shelf, db, budget));
  const outside = new OutsideAgents(shelf);
  return async (reader, due) => {
    const { reading } = due;
    const agent = reader.order[reading];
    const launch = launches.get(agent);
    if (launch) return writtenTurn(shelf, reader, reading, await outside.write(launch, reader, reading));
    if (agent !== AUTHOR && byModel) return byModel(reader, due);
    const text = storyFor(shelf, reader.seat).author[turnsIn(reader.steps, reading).length];
    return writtenTurn(shelf, reader, reading, text);
  };
}

/** `from` is how many passages the reader had had when it began. */
type Running = {
  process: AgentProcess;
  agent: Agent<WriteAnswer>;
  from: number;
  answers: WriteAnswer[];
  idle?: NodeJS.Timeout;
};

/** The protocol has one reader at a time, and people read side by side, so each reading has a process. */
class OutsideAgents {
  /** With the longest unused first. */
  readonly #running = new Map<string, Running>();

  constructor(readonly shelf: Shelf) {}

  async write(launch: Launch, reader: Reader, reading: number): Promise<string> {
    const [key, past] = [`${reader.seat} ${reading}`, turnsIn(reader.steps, reading)];
    let own = this.#take(key);
    // The reader went back, and its last passage was dropped.
    if (own && own.from + own.answers.length !== past.length) own = void own.process.close(true);
    own ??= this.#start(launch, reader, reading);
    const { agent, answers, process } = own;
    try {
      const last = past.at(-1);
      if (last && answers.length > 0) {
        const event = observedIn(last, answers.length);
        event.observed_feedback.explicit.comment = (reader.may_prompt && last.answer?.comment) || null;
        agent.observe(event);
      }
      const offer = { turn: answers.length + 1, candidates: [] };
      const answer = await ("write" in agent ? agent.write(offer) : agent.choose(offer));
      answers.push(answer);
      if (past.length + 1 < this.shelf.design.turns) this.#keep(key, own);
      else void process.close(true);
      return shownText(answer.text).trim();
    } catch (error) {
      await process.close(false);
      throw error;
    }
  }

  /** In mid-story, the opening is all that has been read, so that the story still goes on in order. */
  #start(launch: Launch, reader: Reader, reading: number): Running {
    const { shelf } = this;
    const { novel_id, title, language } = storyFor(shelf, reader.seat).opening.novel;
    const story = storySoFar(shelf, reader, reading);
    const [from, answers] = [story.length - 1, [] as WriteAnswer[]];
    if (from > 0) printWarning(`${launch.name} takes up a story in its middle, without the feedback so far`);
    const rules = mounted(reader, reading, "generator").flatMap(({ rule }) => rule ?? []);
    const start = {
      // Nothing that the agent logs can be joined to the person.
      reader_id: randomUUID(),
      novel_id,
      language,
      turns: shelf.design.turns - from,
      population: knownOf(shelf, reader.steps, rules),
      task: "write",
      title,
      opening: story.join("\n"),
      length: LENGTHS[language],
      wishes: reader.may_prompt ? wishesFor(reader, reading) : [],
    };
    const process = new AgentProcess(launch, ANSWER_SECONDS);
    const agent = process.start<WriteAnswer>({
      name: "write",
      start,
      episode: { answers },
      schema: WriteAnswer,
      faultOf: ({ text }) => passageFault(text, language),
    });
    return { process, agent, from, answers };
  }

  #take(key: string): Running | undefined {
    const own = this.#running.get(key);
    clearTimeout(own?.idle);
    this.#running.delete(key);
    return own;
  }

  #keep(key: string, own: Running): void {
    const end = (key: string): void => void this.#take(key)?.process.close(true);
    this.#running.set(key, { ...own, idle: setTimeout(end, IDLE_MS, key).unref() });
    if (this.#running.size > MAX_PROCESSES) end([...this.#running.keys()][0]);
  }
}
