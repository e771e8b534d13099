// One try at an OpenAI-compatible server. Every way in which it can go wrong comes out as a `Mishap`.
import OpenAI, { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai";
import { fetch } from "undici";
import * as z from "zod";
import type { Chat, Completion } from "../../../schemas/answers.ts";
import { Count } from "../../../schemas/common.ts";
import type { ModelSource } from "../../../schemas/writing.ts";
import { Failure, messageOf } from "../../errors.ts";
import { average, tenThousandths } from "../../math/numbers.ts";
import { askedWait } from "../download/backoff.ts";
import { proxyAwareAgent } from "../download/connection.ts";

/** Just under the HTTP client's own limit. */
export const TIMEOUT_MS = 290_000;
const MESSAGE_LENGTH = 300;

/**
 * `busy` is worth a wait, `unusable` another draw, and `refused` nothing. `tokens` is what it cost, and is undefined
 * if that is not known.
 */
export class Mishap extends Error {
  constructor(
    readonly kind: "busy" | "unusable" | "refused",
    message: string,
    readonly more: { tokens?: number; status?: number; askedMs?: number; hint?: string } = {},
  ) {
    super(message);
  }
}

export type Reply<T> = { answer: T; tokens: number | undefined };

const Token = z.object({ token: z.string(), logprob: z.number() });
const Choice = z.object({
  finish_reason: z.string(),
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
  logprobs: z
    .object({ content: z.array(Token.extend({ top_logprobs: z.array(Token).nullish() })).nullish() })
    .nullish()
    .catch(undefined),
});
const ChatReply = z.object({
  choices: z.array(Choice).min(1),
  usage: z.object({ prompt_tokens: Count, completion_tokens: Count }).optional().catch(undefined),
});

const DECLINES =
  /^\W*(I['’]m sorry,? but|I apologi[sz]e,? but|As an AI|I (can['’]t|cannot|won['’]t) (help with|assist|comply|fulfil))/i;

export class Endpoint {
  readonly #client: OpenAI;
  readonly #key: string | undefined;

  constructor(
    readonly address: string,
    readonly source: ModelSource,
  ) {
    this.#key = keyOf(source);
    // The client's own headers may hold what the environment means for OpenAI alone, so none is sent.
    const headers = {
      "content-type": "application/json",
      ...(this.#key && { authorization: `Bearer ${this.#key}` }),
    };
    const own = { headers, dispatcher: proxyAwareAgent(), redirect: "manual" } as const;
    const send = (url: string, init: object): unknown => fetch(url, { ...init, ...own });
    this.#client = new OpenAI({
      baseURL: address,
      apiKey: "unused",
      logLevel: "off",
      maxRetries: 0,
      fetch: send as typeof globalThis.fetch,
    });
  }

  async complete(chat: Chat): Promise<Reply<Completion>> {
    const { choices, usage } = await this.#post("/chat/completions", chat, ChatReply);
    const [{ message, finish_reason, logprobs }] = choices;
    const tokens = usage && usage.prompt_tokens + usage.completion_tokens;
    const [text, each] = [message.content ?? "", logprobs?.content ?? []];
    if (message.refusal || finish_reason === "content_filter" || DECLINES.test(text))
      throw new Mishap("unusable", "it declined", { tokens });
    if (text.trim() === "" && each.length === 0)
      throw new Mishap("unusable", "its answer was empty", { tokens });
    const answer = {
      text,
      cut: finish_reason === "length",
      logprob: each.length > 0 ? tenThousandths(average(each.map(({ logprob }) => logprob))) : null,
      first: (chat.top_logprobs && each[0]?.top_logprobs) || [],
    };
    const said = JSON.stringify(answer);
    if (this.#redacted(said) !== said) throw new Mishap("unusable", "its answer held the key", { tokens });
    return { answer, tokens };
  }

  /** OpenAI's protocol has no such route. This body suits llama.cpp's and vLLM's. */
  async tokenize(text: string): Promise<Reply<number[]>> {
    const route = `${this.address.replace(/(\/v1)?\/*$/, "")}/tokenize`;
    const body = { content: text, prompt: text, add_special_tokens: false };
    try {
      return {
        answer: (await this.#post(route, body, z.object({ tokens: z.array(Count) }))).tokens,
        tokens: 0,
      };
    } catch (error) {
      if (!(error instanceof Mishap) || ![404, 405].includes(error.more.status ?? 0)) throw error;
      throw new Mishap("refused", "it has no /tokenize, which a logit bias needs", {
        tokens: 0,
        hint: "Leave `token` out of `writing.levels`.",
      });
    }
  }

  async #post<T>(route: string, body: object, schema: z.ZodType<T>): Promise<T> {
    // The client's own timeout ends with the headers.
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const reply = await this.#client
      .post<unknown>(route, { body: { model: this.source.name, ...body }, signal })
      .catch((error: unknown) => {
        throw this.#mishap(signal.aborted ? new APIConnectionTimeoutError() : error);
      });
    const { data } = schema.safeParse(reply);
    if (!data) throw new Mishap("busy", "its answer was not in OpenAI's form");
    return data;
  }

  #mishap(error: unknown): Mishap {
    const cause = this.#redacted(messageOf(error)).slice(0, MESSAGE_LENGTH);
    if (error instanceof APIConnectionTimeoutError) {
      return new Mishap("refused", `it gave no answer in ${TIMEOUT_MS / 1000} s`, {
        hint: "Lower `writing.concurrency` or `chapter_tokens`.",
      });
    }
    if (error instanceof APIConnectionError) {
      const hint = "Start the server or correct `endpoint`, and run the command again.";
      return new Mishap("busy", "it cannot be reached", { tokens: 0, hint });
    }
    // The parser's message would quote the body.
    if (!(error instanceof APIError)) return new Mishap("busy", "its answer was cut short or was not JSON");
    const { status = 0, headers } = error;
    const passing = status >= 500 || [408, 409, 429].includes(status);
    return new Mishap(passing ? "busy" : "refused", `it answered ${cause}`, {
      tokens: 0,
      status,
      askedMs: headers && askedWait(Object.fromEntries(headers)),
      hint: [401, 403].includes(status) ? "Check the key that `api_key_env` names." : undefined,
    });
  }

  #redacted(text: string): string {
    // A shorter key is a placeholder, such as "none", and may well be a word of the story.
    return this.#key && this.#key.length >= 8 ? text.replaceAll(this.#key, "(the key)") : text;
  }
}

function keyOf({ name, api_key_env }: ModelSource): string | undefined {
  if (api_key_env === undefined) return;
  const key = process.env[api_key_env]?.trim();
  if (key && /^[!-~]+$/.test(key)) return key;
  throw new Failure(
    "bad_call",
    `${name} needs a key, and ${api_key_env} ${key ? "holds none" : "is not set"}`,
    {
      hint: "On AWS, name it WRITER_KEY or JUDGE_KEY, set it with `npx sst secret set`, and deploy.",
    },
  );
}
