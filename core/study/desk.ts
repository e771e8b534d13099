// What a reader's requests do. Each reads the reader's row, changes it and saves it with no wait between.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type * as z from "zod";
import {
  type Entry,
  EntryForm,
  MAX_PREFERENCES,
  PairForm,
  type Permissions,
  ReviewForm,
  StartForm,
  type Step,
  type StepOf,
  TurnForm,
} from "../../schemas/pilot.ts";
import type { Reader, StudyDatabase, TimedStep } from "./database.ts";
import { ordersOf, stepDue, type TurnDue, turnFromShelf } from "./design/flow.ts";
import { alwaysOn, contextOf, merged, withEntry } from "./design/library.ts";
import type { Shelf } from "./design/shelf.ts";
import { learnedEntry, type Refusal, wordsFor } from "./words/words.ts";

const MAX_ENTRIES = 100;

/** A request that is not carried out, and why. `unsaved` is what the reader typed, to be shown back to them. */
export class Refused extends Error {
  constructor(
    readonly status: 202 | 400 | 404 | 409 | 413 | 429 | 500 | 503,
    readonly reason: Refusal,
    readonly unsaved: string[] = [],
  ) {
    super(reason);
  }
}

export type Form = Record<string, unknown>;

export function parsed<T>(schema: z.ZodType<T>, form: unknown): T {
  const { data, error } = schema.safeParse(form);
  if (!error) return data;
  throw error.issues.some(
    ({ code, origin }: { code: string; origin?: string }) => code === "too_big" && origin === "string",
  )
    ? new Refused(413, "tooLong")
    : new Refused(400, "badForm");
}

export type Writer = (reader: Reader, due: TurnDue) => Promise<Step>;

export class Desk {
  /** By seat: a chapter that is being written, or why it could not be. */
  readonly #writing = new Map<number, "busy" | "failed">();

  constructor(
    readonly db: StudyDatabase,
    readonly shelf: Shelf,
    readonly report: (error: unknown) => void,
    readonly writer?: Writer,
  ) {}

  /** The first time, they get the order that fewest readers have. */
  consent(reader: Reader, consent: Permissions): void {
    if (!reader.consent) {
      const taken = this.db.orders();
      const count = (order: string[]): number => taken.filter((one) => one === JSON.stringify(order)).length;
      [reader.order] = ordersOf(this.shelf.design.agents).sort((a, b) => count(a) - count(b));
    }
    this.db.save({ ...reader, consent });
  }

  /** A step is saved before it is shown, so every tab and reload gets the same one. */
  current(reader: Reader): TimedStep | "finished" | "busy" | "failed" {
    const last = reader.steps.at(-1);
    if (last && !last.answer) return last;
    const due = stepDue(this.shelf, reader);
    if (!due) {
      if (!reader.finished) this.db.save({ ...reader, finished: true });
      return "finished";
    }
    if (due.kind !== "turn due") return this.#show(reader, due);
    return this.writer
      ? this.#write(reader, due, this.writer)
      : this.#show(reader, turnFromShelf(this.shelf, reader, due));
  }

  /** The first answer stands. The same one again is no error. */
  answer(reader: Reader, number: number, form: Form): void {
    const step = reader.steps[number];
    if (!step) throw new Refused(400, "badForm");
    const given = this.#read(step, form);
    const unsaved = [form.comment, form.edit].filter(
      (text) => typeof text === "string" && text !== "",
    ) as string[];
    const earlier = step.answer;
    if (earlier) {
      const essence = (answer: object): object => ({ ...answer, dwell_ms: 0, context: 0 });
      if (isDeepStrictEqual(essence(earlier), essence(given))) return;
      throw new Refused(409, "answered", unsaved);
    }
    if (reader.paused) throw new Refused(409, "paused", unsaved);
    Object.assign(step, { answer: given, answered_at: Date.now() });
    this.#follow(reader, step);
    this.db.save(reader);
  }

  #follow(reader: Reader, step: Step): void {
    if (step.kind === "start" && step.answer) {
      const context = contextOf(reader.library, step.answer.picks);
      if (!context) throw new Refused(400, "tooMany");
      step.answer.context = context;
    }
    if (step.kind === "review") this.#review(reader, step);
  }

  saveEntry(reader: Reader, form: Form): void {
    this.#shelve(reader, withEntry(reader.library, { ...parsed(EntryForm, form), source: "manual" }));
    this.db.save(reader);
  }

  #read(step: TimedStep, form: Form): object {
    if (step.kind === "pair") return parsed(PairForm, form);
    if (step.kind === "start") return parsed(StartForm, form);
    if (step.kind === "review") return parsed(ReviewForm, { ...form, entry: form });
    const { dwell_ms, ...rest } = parsed(TurnForm, form);
    return {
      ...rest,
      dwell_ms: dwell_ms === null ? null : Math.min(dwell_ms, Math.max(0, Date.now() - step.shown_at)),
    };
  }

  #review(reader: Reader, { proposal, answer }: StepOf<"review">): void {
    if (!answer || answer.action === "skip") return;
    const { library, language = this.shelf.design.language } = reader;
    const proposed = learnedEntry(wordsFor(language), proposal.rule, randomUUID());
    this.#shelve(
      reader,
      answer.action === "merge"
        ? library.map((entry) => (entry.id === answer.into ? merged(entry, proposed) : entry))
        : withEntry(library, answer.action === "edit" ? { ...answer.entry, source: "learned" } : proposed),
    );
  }

  #shelve(reader: Reader, library: Entry[]): void {
    if (library.length > MAX_ENTRIES) throw new Refused(413, "libraryFull");
    if (alwaysOn(library).length > MAX_PREFERENCES) throw new Refused(400, "tooMany");
    reader.library = library;
  }

  #show(reader: Reader, step: Step): TimedStep {
    const timed = { ...step, shown_at: Date.now() };
    reader.steps.push(timed);
    this.db.save(reader);
    return timed;
  }

  /** A failure is told once, and the next request tries again. */
  #write(reader: Reader, due: TurnDue, writer: Writer): "busy" | "failed" {
    const { seat, token, steps } = reader;
    const state = this.#writing.get(seat);
    if (state === "failed") this.#writing.delete(seat);
    if (state) return state;
    this.#writing.set(seat, "busy");
    writer(reader, due)
      .then((step) => {
        const now = this.db.reader(token);
        if (now?.steps.length === steps.length) this.#show(now, step);
        this.#writing.delete(seat);
      })
      .catch((error: unknown) => {
        this.report(error);
        this.#writing.set(seat, "failed");
      });
    return "busy";
  }
}
