// A model is a source: each answer is stored once, under the hash of its request, and a build reads only that.
import pLimit from "p-limit";
import * as z from "zod";
import { type AnswerRecord, type Chat, Completion, type LanguageModel } from "../../../schemas/answers.ts";
import type { ModelSource } from "../../../schemas/writing.ts";
import { digestOf } from "../../digest.ts";
import { withOwnDigest } from "../../own-digest.ts";
import { TRIES } from "../download/backoff.ts";
import { keys } from "../store/layout.ts";
import { writeJson } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import type { Budget } from "./budget.ts";
import type { Call, Caller } from "./caller.ts";
import { Mishap } from "./endpoint.ts";
import { findAnswer } from "./find-answer.ts";

const READS_AT_ONCE = 32;
/** A token is a byte or more. A chat template adds a few of its own to each message. */
const TEMPLATE_TOKENS = 32;

/** The store has no answer, and asking has not been allowed yet. */
export class Unrecorded extends Error {}

export class Recorder {
  /** The answers that the build rests on, and their tokens. */
  readonly used = { answers: 0, tokens: 0 };
  /** Until it is set, nothing is asked. */
  caller: Caller | undefined;
  readonly #records = new Map<string, Promise<AnswerRecord>>();
  readonly #reading = pLimit(READS_AT_ONCE);

  constructor(
    readonly store: Store,
    readonly budget: Budget,
  ) {}

  /** Requests that hold a `personal` source's words are recorded in its folder, where they can be erased. */
  model(source: ModelSource, personal?: string): LanguageModel {
    return {
      name: source.name,
      ask: async (first, read) => {
        // A later version may have no use for an answer that an earlier one recorded.
        for (let chat = first; ; chat = { ...chat, seed: chat.seed + TRIES.patient }) {
          const request = { model: source.name, ...chat };
          const { answer } = await this.#recordOf(request, completing(source, chat, read), personal);
          const value = read(Completion.parse(answer));
          if (value !== undefined) return { value, request_sha256: digestOf(request) };
        }
      },
      tokenize: async (text) => {
        const call: Sending<number[]> = { source, most: 0, send: (endpoint) => endpoint.tokenize(text) };
        return z
          .array(z.int())
          .parse((await this.#recordOf({ model: source.name, tokenize: text }, call)).answer);
      },
    };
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
      await this.caller?.call({
        ...call,
        keep: async (answer, tokens, redraws) => {
          const own = { request, redraws, answer, tokens };
          const isFirst = await writeJson(this.store, keys.answer(hash, personal), withOwnDigest(own), {
            once: true,
          });
          record = isFirst ? own : await findAnswer(this.store, hash, personal);
        },
      });
    }
    if (!record) throw new Unrecorded();
    this.used.answers++;
    this.used.tokens += record.tokens;
    return record;
  }
}

type Sending<T> = Omit<Call<T>, "keep">;

export function completing(
  source: ModelSource,
  chat: Chat,
  read: (answer: Completion) => unknown,
): Sending<Completion> {
  const prompt = Buffer.byteLength(JSON.stringify([chat.messages, chat.response_format]));
  return {
    source,
    most: prompt + TEMPLATE_TOKENS * chat.messages.length + chat.max_tokens,
    async send(endpoint, redraws) {
      const reply = await endpoint.complete({ ...chat, seed: chat.seed + redraws });
      if (read(reply.answer) !== undefined) return reply;
      const cause = reply.answer.cut ? "was cut off too soon to be used" : "was not what was asked for";
      throw new Mishap("unusable", `its answer ${cause}`, { tokens: reply.tokens });
    },
  };
}
