// What a reader's requests do. Each reads the reader's row, changes it and saves it with no wait between.
import { randomUUID } from "node:crypto";
import type * as z from "zod";
import type { Tag } from "../../schemas/feedback.ts";
import {
  CheckForm,
  ConsentForm,
  type Entry,
  EntryForm,
  MAX_PREFERENCES,
  PairForm,
  ReviewForm,
  StartForm,
  type Step,
  type StepOf,
  TurnForm,
  WriterConsentForm,
} from "../../schemas/pilot.ts";
import { digestOf } from "../digest.ts";
import { Unwanted } from "../io/models/caller.ts";
import type { Reader, StudyDatabase, TimedStep } from "./database.ts";
import { turnsIn } from "./design/agents.ts";
import { ordersOf, stepDue, type TurnDue, turnFromShelf } from "./design/flow.ts";
import { alwaysOn, contextOf, merged, pickable, takesTitle, withEntry } from "./design/library.ts";
import { originalOf } from "./design/prose.ts";
import type { Shelf } from "./design/shelf.ts";
import { recall } from "./recall.ts";
import { learnedEntry, type Refusal, wordsFor } from "./words/words.ts";

const MAX_ENTRIES = 100;

/** A request that is not carried out, and why. */
export class Refused extends Error {
  constructor(
    readonly status: 202 | 400 | 404 | 409 | 413 | 429 | 500 | 503,
    readonly reason: Refusal,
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

export type Listener = (reader: Reader, comment: string) => Promise<Tag | null>;

export type Rest = "paused" | "finished" | "closed" | "listening" | "busy" | "failed";

/** A review card has changed the library, where the reader can change it back. */
const isChangeable = ({ kind }: Step): boolean => kind !== "review";

/** The step that the reader may go back to, one screen. Each return has a story written again, so there it is once. */
export function undoable({ steps }: Reader): number | undefined {
  const number = steps.findLastIndex(({ answer }) => answer);
  const step = steps[number];
  const isSpent = step?.reopened && steps.some((one) => one.kind === "turn" && one.written !== undefined);
  return step && isChangeable(step) && !isSpent && !steps[number + 1]?.reopened ? number : undefined;
}

/** Words that match an entry, sent with nothing ticked from a page that did not show their matches. It shows them next. */
function unseenSearch({ library }: Reader, form: Form): string | undefined {
  const { picks, asked = "" } = parsed(StartForm, form);
  const isUnseen = picks.length === 0 && asked !== String(form.searched ?? "").trim();
  return isUnseen && recall(pickable(library), asked).length > 0 ? asked : undefined;
}

export class Desk {
  /** By seat: a chapter that is being written, or why it could not be. */
  readonly #writing = new Map<number, "busy" | "failed">();
  /** The seats whose last comment is with the model. */
  readonly #listening = new Set<number>();

  /** A `closed` study takes no more answers. Its readers can still see and delete their data. */
  constructor(
    readonly db: StudyDatabase,
    readonly shelf: Shelf,
    readonly report: (error: unknown) => void,
    readonly models: { writer?: Writer; listener?: Listener } = {},
    readonly closed = false,
  ) {}

  /** The first time, they get the order that fewest readers have. */
  consent(reader: Reader, form: Form): void {
    if (!reader.consent) {
      if (this.closed) throw new Refused(409, "closed");
      const taken = this.db.orders();
      const count = (order: string[]): number => taken.filter((one) => one === JSON.stringify(order)).length;
      [reader.order] = ordersOf(this.shelf.design.agents).sort((a, b) => count(a) - count(b));
    }
    const { may_prompt } = parsed(WriterConsentForm, form);
    // What a model made of their comments is used no longer, and none is sent later that was written before a yes.
    if (!may_prompt || !reader.may_prompt)
      for (const step of turnsIn(reader.steps))
        if (step.answer && this.models.listener) step.comment_tag = null;
    this.db.save({ ...reader, consent: parsed(ConsentForm, form), may_prompt });
  }

  /** A step is saved before it is shown, so every tab and reload gets the same one. */
  current(reader: Reader): TimedStep | Rest {
    if (reader.finished) return "finished";
    if (this.closed) return "closed";
    if (reader.paused) return "paused";
    const last = reader.steps.at(-1);
    if (last && !last.answer) return last;
    if (last?.kind === "turn" && this.#listen(reader, last)) return "listening";
    const due = stepDue(
      this.shelf,
      reader,
      reader.library.flatMap(({ rule }) => rule ?? []),
    );
    if (!due) {
      this.db.save(Object.assign(reader, { finished: true }));
      return "finished";
    }
    if (due.kind !== "turn due") return this.#show(reader, due);
    const { writer } = this.models;
    return writer
      ? this.#write(reader, due, writer)
      : this.#show(reader, turnFromShelf(this.shelf, reader, due));
  }

  /**
   * The same answer again is no error. Another takes its place until the next screen has been shown, since a browser
   * that never heard of the first may have let the reader go on typing. `shown` tells a step from one that was undone.
   */
  answer(reader: Reader, number: number, shown: number | undefined, form: Form): void {
    const step = reader.steps[number];
    if (!step || (shown ?? step.shown_at) !== step.shown_at) throw new Refused(409, "answered");
    const given = this.#read(reader, step, form);
    if (step.answer) {
      const essence = (answer: object): string => digestOf({ ...answer, dwell_ms: 0, context: 0 });
      if (essence(step.answer) === essence(given)) return;
      if (reader.finished || step !== reader.steps.at(-1) || !isChangeable(step))
        throw new Refused(409, "answered");
    }
    if (this.closed || reader.paused) throw new Refused(409, this.closed ? "closed" : "paused");
    const asked = step.kind === "start" && !step.answer && unseenSearch(reader, form);
    if (asked) step.earlier = { asked };
    else
      Object.assign(step, {
        answer: given,
        answered_at: Date.now(),
        earlier: undefined,
        comment_tag: undefined,
      });
    if (step.kind === "review") this.#review(reader, step);
    this.db.save(reader);
  }

  /** Reopens the last answer, and drops the screen that followed it. */
  undo(reader: Reader, number: number): void {
    const step = reader.steps[number];
    if (this.closed || !step || number !== undoable(reader)) return;
    const { answer, answered_at: _, ...open } = step;
    const earlier = step.kind === "turn" || step.kind === "start" ? answer : undefined;
    const steps = [
      ...reader.steps.slice(0, number),
      { ...open, reopened: true, earlier, comment_tag: undefined } as TimedStep,
    ];
    this.db.save({ ...reader, steps, finished: false });
  }

  /** Its copies in the reader's answers lose their words too, and keep only the taste that an agent acted on. */
  deleteEntry(reader: Reader, id: string): void {
    const copies = reader.steps.flatMap((step): Pick<Entry, "id">[] => {
      if (step.kind === "review") return step.answer?.action === "edit" ? [step.answer.entry] : [];
      return (step.kind === "start" && (step.answer ?? step.earlier)?.context) || [];
    });
    for (const copy of copies) if (copy.id === id) Object.assign(copy, { title: "", content: "", keys: [] });
    this.db.save({ ...reader, library: reader.library.filter((entry) => entry.id !== id) });
  }

  saveEntry(reader: Reader, form: Form): void {
    const entry: Entry = { ...parsed(EntryForm, form), source: "manual" };
    if (takesTitle(reader.library, entry)) throw new Refused(409, "titleTaken");
    this.#shelve(reader, withEntry(reader.library, entry));
    this.db.save(reader);
  }

  #read(reader: Reader, step: TimedStep, form: Form): object {
    if (step.kind === "pair") return parsed(PairForm, form);
    if (step.kind === "check") return parsed(CheckForm, form);
    if (step.kind === "review") return parsed(ReviewForm, { ...form, entry: form });
    if (step.kind === "start") {
      const { picks, asked = "" } = parsed(StartForm, form);
      const context = contextOf(reader.library, picks);
      if (!context) throw new Refused(400, "tooMany");
      return { picks, asked, context };
    }
    const { dwell_ms, edit, original: copied, ...rest } = parsed(TurnForm, form);
    const text = step.written ?? step.excerpt ?? "";
    const likest = originalOf(edit, text, copied);
    // A selection that was not copied may be of something else, so it counts only where no sentence is like the rewrite.
    const original = likest === "" ? originalOf(edit, text, String(form.selected ?? "")) : likest;
    const dwell = dwell_ms === null ? null : dwell_ms + (step.earlier?.dwell_ms ?? 0);
    return {
      ...rest,
      ...(original === undefined ? { edit: "" } : { edit, original }),
      dwell_ms: dwell && Math.min(dwell, Math.max(0, Date.now() - step.shown_at)),
    };
  }

  #review(reader: Reader, { proposal, answer }: StepOf<"review">): void {
    if (!answer || answer.action === "skip") return;
    const { library, language = this.shelf.design.language } = reader;
    const proposed = learnedEntry(wordsFor(language), proposal.rule, randomUUID());
    const into = answer.action === "merge" ? library.find(({ id }) => id === answer.into) : undefined;
    const entry = answer.action === "edit" ? { ...answer.entry, source: "learned" as const } : proposed;
    if (answer.action === "edit" && takesTitle(library, entry)) throw new Refused(409, "titleTaken");
    // An entry that has since gone, or taken another taste, leaves the card an entry of its own.
    this.#shelve(reader, withEntry(library, (into && merged(into, entry)) ?? entry));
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

  /** True while the comment is with the model. It is asked for every agent alike, so that the wait tells none apart. */
  #listen(reader: Reader, { answer, comment_tag }: StepOf<"turn">): boolean {
    const { seat, token, steps, may_prompt } = reader;
    const { listener } = this.models;
    if (!listener || !may_prompt || !answer?.comment || comment_tag !== undefined) return false;
    if (this.#listening.has(seat)) return true;
    this.#listening.add(seat);
    listener(reader, answer.comment)
      .catch((error: unknown) => void (error instanceof Unwanted || this.report(error)))
      .then((tag = null) => {
        const now = this.db.reader(token);
        const step = now?.steps[steps.length - 1];
        // The reader may have changed the comment or their permissions meanwhile.
        if (!now?.may_prompt || step?.kind !== "turn" || step.answer?.comment !== answer.comment) return;
        step.comment_tag = tag;
        this.db.save(now);
      })
      .catch(this.report)
      .finally(() => this.#listening.delete(seat));
    return true;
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
        // It is dropped if the reader has changed their last answer meanwhile.
        if (now?.steps.length === steps.length && now.steps.at(-1)?.answered_at === steps.at(-1)?.answered_at)
          this.#show(now, step);
        this.#writing.delete(seat);
      })
      .catch((error: unknown) => {
        // The reader has taken back their words, and the next request writes without them.
        if (error instanceof Unwanted) return void this.#writing.delete(seat);
        this.report(error);
        this.#writing.set(seat, "failed");
      });
    return "busy";
  }
}
