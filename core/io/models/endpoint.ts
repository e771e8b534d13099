// One try at an OpenAI-compatible server.
import { stripVTControlCharacters } from "node:util";
import { fetch } from "undici";
import * as z from "zod";
import type { Chat } from "../../../schemas/answers.ts";
import { Count } from "../../../schemas/common.ts";
import type { ModelSource } from "../../../schemas/writing.ts";
import { codeOf, Failure, messageOf } from "../../errors.ts";
import { askedWait } from "../download/backoff.ts";
import { proxyAwareAgent } from "../download/connection.ts";
import { type Backend, type Completed, Mishap, type Reply, TooFewTokens } from "./backend.ts";
import { Dialect } from "./dialect.ts";
import { ChatReply, complaintIn, completedOf, ModelList } from "./replies.ts";

/** Just under the HTTP client's own limit. */
export const TIMEOUT_MS = 290_000;
const MESSAGE_LENGTH = 300;

/** OpenAI refuses log-probabilities of some models with a 403. */
const ABOUT_A_PARAMETER = [400, 403, 422];
const TOO_FEW_TOKENS = /output limit was reached|max_\w*tokens.*(below minimum|must be at least)/i;
export const WITHOUT_BIAS = "Leave `token` out of `writing.levels`.";

/** `complaint` is all that the server said, with the parameter that it blamed. */
class Refusal extends Mishap {
  complaint = "";
}

export class Endpoint implements Backend {
  readonly #key: string | undefined;
  readonly #dialect: Dialect;
  readonly #dispatcher = proxyAwareAgent();
  #listed: z.infer<typeof ModelList>["data"] | undefined;

  constructor(
    readonly address: string,
    readonly source: ModelSource,
  ) {
    this.#key = keyOf(source);
    this.#dialect = new Dialect(source);
  }

  async complete(chat: Chat): Promise<Completed> {
    const { body, adapted } = this.#dialect.bodyOf(chat);
    const reply = await this.#request("/chat/completions", ChatReply, body).catch((error: unknown) => {
      if (!(error instanceof Refusal) || !ABOUT_A_PARAMETER.includes(error.more.status ?? 0)) throw error;
      const { message, more, complaint } = error;
      if (TOO_FEW_TOKENS.test(complaint)) throw new TooFewTokens("refused", message, more);
      if (this.#dialect.learn(chat, body, complaint)) throw new Mishap("adapted", message, more);
      throw /logit_bias/.test(complaint)
        ? new Mishap("refused", message, { ...more, hint: WITHOUT_BIAS })
        : error;
    });
    const completed = { ...completedOf(reply, chat), served_by: await this.#servedBy(reply), adapted };
    const said = JSON.stringify(completed);
    if (this.#redacted(said) !== said)
      throw new Mishap("unusable", "its answer held the key", { tokens: completed.tokens });
    return completed;
  }

  /** OpenAI's protocol has no such route. This body suits llama.cpp's and vLLM's. */
  async tokenize(text: string): Promise<Reply<number[]>> {
    const body = { content: text, prompt: text, add_special_tokens: false };
    try {
      const { tokens } = await this.#request("/tokenize", z.object({ tokens: z.array(Count) }), body);
      return { answer: tokens, tokens: 0 };
    } catch (error) {
      if (!(error instanceof Mishap) || ![404, 405].includes(error.more.status ?? 0)) throw error;
      throw new Mishap("refused", "it has no /tokenize, which a logit bias needs", {
        tokens: 0,
        hint: WITHOUT_BIAS,
      });
    }
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  async #servedBy({ model, timings }: ChatReply): Promise<string | undefined> {
    // A file's folder is no part of what it is, and may be somebody's home.
    const name = model?.replace(/^.*[/\\](?=.*\.gguf$)/, "");
    if (!timings) return name;
    this.#listed ??= await this.#request("/models", ModelList).then(
      ({ data }) => data,
      (error: unknown) => {
        if (error instanceof Mishap && error.kind === "refused") return [];
        throw error;
      },
    );
    const meta = (this.#listed.find(({ id }) => id === model) ?? this.#listed[0])?.meta;
    return meta ? `${name} (${meta.n_params} parameters in ${meta.size} bytes)` : name;
  }

  async #request<T>(route: string, schema: z.ZodType<T>, body?: object): Promise<T> {
    const url = new URL(this.address);
    url.pathname = url.pathname.replace(route === "/tokenize" ? /(\/v1)?\/*$/ : /\/*$/, route);
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, {
      ...(body && { method: "POST", body: JSON.stringify({ model: this.source.name, ...body }) }),
      headers: this.#headers(),
      dispatcher: this.#dispatcher,
      redirect: "manual",
      signal,
    }).catch((error: Error) => {
      throw signal.aborted ? tooSlow() : unreached(error.cause ?? error);
    });
    const text = await response.text().catch(() => {
      throw signal.aborted ? tooSlow() : new Mishap("busy", "its answer was cut short");
    });
    const value = jsonIn(text);
    const complaint = complaintIn(value);
    if (response.ok && !complaint) {
      const { data } = schema.safeParse(value);
      if (data) return data;
      throw new Mishap("busy", "its answer was not in OpenAI's form:", { said: this.#shown(text) });
    }
    // An error in a 200 has the status that it should have had as its code.
    const status = response.ok ? (z.int().min(400).safeParse(complaint?.code).data ?? 500) : response.status;
    const passing = status >= 500 || [408, 409, 429].includes(status);
    const said = complaint?.message ?? text;
    const refusal = new Refusal(passing ? "busy" : "refused", `it answered ${status}`, {
      said: this.#shown(said),
      tokens: response.ok ? undefined : 0,
      status,
      askedMs: askedWait(Object.fromEntries(response.headers)),
      hint: [401, 403].includes(status) ? "Check the key that `api_key_env` names." : undefined,
    });
    refusal.complaint = `${complaint?.param ?? ""} ${said}`;
    throw refusal;
  }

  #headers(): Record<string, string> {
    const { headers, api_key_header } = this.source;
    const key = api_key_header ? { [api_key_header]: this.#key } : { authorization: `Bearer ${this.#key}` };
    return { "content-type": "application/json", ...headers, ...(this.#key && (key as object)) };
  }

  /** The server's words, as one line of plain text. */
  #shown(said: string): string {
    const plain = stripVTControlCharacters(this.#redacted(said)).replace(/[\s\p{Cc}]+/gu, " ");
    return plain.trim().slice(0, MESSAGE_LENGTH);
  }

  #redacted(text: string): string {
    // A shorter key is a placeholder, such as "none", and may well be a word of the story.
    return this.#key && this.#key.length >= 8 ? text.replaceAll(this.#key, "(the key)") : text;
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function tooSlow(): Mishap {
  return new Mishap("refused", `it gave no answer in ${TIMEOUT_MS / 1000} s`, {
    hint: "Lower `writing.concurrency` or `chapter_tokens`.",
  });
}

function unreached(cause: unknown): Mishap {
  const why =
    codeOf(cause) === "UND_ERR_CONNECT_TIMEOUT" ? "the connection stalled" : messageOf(cause).trim();
  const hint = "Start the server or correct `endpoint`, and run the command again.";
  return new Mishap("busy", `it cannot be reached (${why})`, { tokens: 0, hint });
}

function keyOf({ name, api_key_env }: ModelSource): string | undefined {
  if (api_key_env === undefined) return;
  const key = process.env[api_key_env]?.trim();
  if (key && /^[!-~]+$/.test(key)) return key;
  throw new Failure(
    "bad_call",
    `${name} needs a key, and ${api_key_env} ${key ? "holds none" : "is not set"}`,
    {
      hint: "On AWS, name it WRITER_KEY, JUDGE_KEY or READER_KEY, set it with `npx sst secret set`, and deploy.",
    },
  );
}
