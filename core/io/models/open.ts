// A model whose answers are not recorded, for a command or a trial.
import { basename } from "node:path";
import type { Chat, Completion, LanguageModel } from "../../../schemas/answers.ts";
import { ModelSource } from "../../../schemas/writing.ts";
import { digestOf } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { Budget } from "./budget.ts";
import { Caller, type CallerOptions } from "./caller.ts";
import { spoken } from "./reasoning.ts";
import { completing, type Sending, tokenizing } from "./requests.ts";
import { pinned } from "./weights.ts";

export type OpenModel = LanguageModel & { caller: Caller; close(): Promise<void> };

/** The model at a server's address or in a GGUF file, as a command's flag names it. `keyVariable` may hold its key. */
export async function modelAt(
  place: string,
  name: string | undefined,
  keyVariable: string,
): Promise<ModelSource> {
  const isServer = /^https?:/i.test(place);
  const reached = isServer
    ? { endpoint: place, api_key_env: process.env[keyVariable] ? keyVariable : undefined }
    : { file: await pinned(place) };
  const license = { spdx: "NOASSERTION", publish: "none" };
  const { data, error } = ModelSource.safeParse({
    name: name ?? (isServer ? "default" : basename(place)),
    license,
    ...reached,
  });
  if (data) return data;
  throw new Failure(
    "bad_call",
    `the model's ${error.issues[0].path.join(".")} ${error.issues[0].message.replace("api_key_env", keyVariable)}`,
  );
}

/** Nothing is loaded or sent before the first request. */
export function openModel(
  source: ModelSource,
  options: CallerOptions & { budget?: Budget; concurrency?: number } = {},
): OpenModel {
  const { budget = new Budget(Number.POSITIVE_INFINITY), concurrency = 4 } = options;
  const caller = new Caller(budget, concurrency, () => Number.POSITIVE_INFINITY, options);
  return { ...unrecorded(source, caller), caller, close: () => caller.close() };
}

/** With `isStillAllowed`, its requests hold a person's words. */
export function unrecorded(
  source: ModelSource,
  caller: Caller,
  isStillAllowed?: () => boolean,
): LanguageModel {
  async function answerTo<T>(sending: Sending<T>): Promise<T> {
    const answers: T[] = [];
    await caller.call({
      ...sending,
      isStillAllowed,
      async keep({ answer, tokens }) {
        answers.push(answer);
        caller.wasted += tokens;
      },
    });
    return answers[0];
  }
  return {
    name: source.name,
    async ask<T>(chat: Chat, read: (answer: Completion) => T | undefined) {
      // The call gives only an answer that `read` has a use for.
      const value = read(spoken(await answerTo(completing(source, chat, read)), chat)) as T;
      return { value, request_sha256: digestOf(chat) };
    },
    tokenize: (text) => answerTo(tokenizing(source, text)),
  };
}
