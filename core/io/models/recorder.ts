// A model is a source: each answer is stored once, under the hash of its request, and a build reads only that.
import pLimit from "p-limit";
import * as z from "zod";
import { type AnswerRecord, type Chat, Completion, type LanguageModel } from "../../../schemas/answers.ts";
import type { ModelSource, Served } from "../../../schemas/writing.ts";
import { compareText, digestOf } from "../../digest.ts";
import { withOwnDigest } from "../../own-digest.ts";
import { TRIES } from "../download/backoff.ts";
import { keys } from "../store/layout.ts";
import { writeJson } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import type { Budget } from "./budget.ts";
import { type Call, type Caller, Declined } from "./caller.ts";
import { findAnswer } from "./find-answer.ts";
import { unrecorded } from "./open.ts";
import { spoken } from "./reasoning.ts";
import { completing, type Sending, tokenizing } from "./requests.ts";
import { twoModels } from "./two-models.ts";

const READS_AT_ONCE = 32;

const HARMLESS: Chat = {
  messages: [{ role: "user", content: "Say hello." }],
  max_tokens: 32,
  temperature: 0,
  seed: 0,
};
const DECLINED: Completion = { text: "", cut: false, logprob: null, first: [], declined: true };

/** The store has no answer, and asking has not been allowed yet. */
export class Unrecorded extends Error {}

export class Recorder {
  /** The answers that the build rests on, and their tokens. */
  readonly used = { answers: 0, tokens: 0 };
  /** The models of which the store lacked an answer. */
  readonly lacking = new Set<ModelSource>();
  /** Until it is set, nothing is asked. */
  caller: Caller | undefined;
  readonly #records = new Map<string, Promise<AnswerRecord>>();
  readonly #reading = pLimit(READS_AT_ONCE);
  readonly #served = new Map<string, { served_by: Set<string>; adapted: Set<string> }>();

  constructor(
    readonly store: Store,
    readonly budget: Budget,
  ) {}

  /**
   * Requests that hold a `personal` source's words are recorded in its folder, where they can be erased.
   * With `mayBeDeclined`, a refusal of one request is recorded too, and `ask` throws `Declined`.
   */
  model(source: ModelSource, personal?: string, mayBeDeclined = false): LanguageModel {
    const { name, file, parameters } = source;
    const model = { model: name, ...(file && { weights: file.sha256 }) };
    return {
      name,
      ask: async (first, read) => {
        // A later version may have no use for an answer that an earlier one recorded.
        for (let chat = first; ; chat = { ...chat, seed: chat.seed + TRIES.patient }) {
          const request = { ...model, ...chat, ...(parameters && { parameters }) };
          const call = {
            ...completing(source, chat, read),
            mayBeDeclined,
            ...(personal && { isStillAllowed: () => true }),
          };
          const answer = Completion.parse((await this.#recordOf(request, call, personal)).answer);
          if (answer.declined) throw new Declined();
          const value = read(spoken(answer, chat));
          if (value !== undefined) return { value, request_sha256: digestOf(request) };
        }
      },
      tokenize: async (text) => {
        const { answer } = await this.#recordOf({ ...model, tokenize: text }, tokenizing(source, text));
        return z.array(z.int()).parse(answer);
      },
    };
  }

  /** What gave the answers that the build rests on. */
  served(): Served[] {
    return [...this.#served]
      .map(([name, { served_by, adapted }]) => ({
        name,
        served_by: [...served_by].sort(compareText),
        adapted: [...adapted].sort(compareText),
      }))
      .sort((a, b) => compareText(a.name, b.name));
  }

  #recordOf<T>(request: AnswerRecord["request"], call: Sending<T>, personal?: string): Promise<AnswerRecord> {
    const key = keys.answer(digestOf(request), personal);
    let record = this.#records.get(key);
    if (!record) {
      record = this.#obtain(request, call, personal);
      this.#records.set(key, record);
      record.catch(() => this.#records.delete(key));
    }
    return record;
  }

  async #obtain<T>(
    request: AnswerRecord["request"],
    call: Sending<T>,
    personal?: string,
  ): Promise<AnswerRecord> {
    const hash = digestOf(request);
    let record = await this.#reading(() => findAnswer(this.store, hash, personal));
    if (record) this.budget.spent += record.tokens;
    else {
      this.lacking.add(call.source);
      const keep: Call<unknown>["keep"] = async ({ answer, tokens, served_by, adapted = [] }, redraws) => {
        this.#admit(call.source, { served_by });
        const own = { request, redraws, answer, tokens, served_by, ...(adapted.length > 0 && { adapted }) };
        const isFirst = await writeJson(this.store, keys.answer(hash, personal), withOwnDigest(own), {
          once: true,
        });
        record = isFirst ? own : await findAnswer(this.store, hash, personal);
      };
      const { caller } = this;
      await caller?.call({ ...call, keep }).catch(async (error: unknown) => {
        if (!(error instanceof Declined)) throw error;
        // Some servers answer an empty account just as they do a filtered text.
        await unrecorded(call.source, caller).ask(HARMLESS, () => true);
        await keep({ answer: DECLINED, tokens: 0 }, 0);
      });
    }
    if (!record) throw new Unrecorded();
    this.#admit(call.source, record);
    this.used.answers++;
    this.used.tokens += record.tokens;
    return record;
  }

  /** Refuses an answer of other weights than the rest under its name. */
  #admit(
    { name, may_mix }: ModelSource,
    { served_by, adapted = [] }: Pick<AnswerRecord, "served_by" | "adapted">,
  ): void {
    const seen = this.#served.get(name) ?? { served_by: new Set(), adapted: new Set() };
    this.#served.set(name, seen);
    for (const change of adapted) seen.adapted.add(change);
    if (served_by === undefined) return;
    const [other] = seen.served_by;
    if (other !== undefined && other !== served_by && !may_mix) throw twoModels(name, [other, served_by]);
    seen.served_by.add(served_by);
  }
}
