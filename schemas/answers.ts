// What is asked of a language model, and the record that its answer leaves.
import * as z from "zod";
import { Count } from "./common.ts";

export const Message = z.strictObject({
  role: z.enum(["system", "user", "assistant"]),
  content: z.string(),
});
export type Message = z.infer<typeof Message>;

/** The body of a chat completion, without its model. */
export type Chat = {
  messages: Message[];
  max_tokens: number;
  temperature: number;
  seed: number;
  top_p?: number;
  logprobs?: true;
  top_logprobs?: number;
  logit_bias?: Record<string, number>;
  response_format?: { type: "json_schema"; json_schema: { name: string; schema: Record<string, unknown> } };
};

export const Completion = z.object({
  text: z.string(),
  /** It ended at `max_tokens`. */
  cut: z.boolean(),
  /** The mean over its tokens. Null if the server gave none. */
  logprob: z.number().nullable(),
  /** The likeliest first tokens. */
  first: z.array(z.object({ token: z.string(), logprob: z.number() })),
  /** The tokens that it was given beyond `max_tokens`, to reason in. */
  room: Count.optional(),
  /** The server would not answer this request, though it answered another. */
  declined: z.literal(true).optional(),
});
export type Completion = z.infer<typeof Completion>;

/** `request` is what was hashed. It was sent with `seed` raised by `redraws`, once for each unusable answer. */
export const AnswerRecord = z.object({
  request: z.looseObject({ model: z.string() }),
  redraws: Count,
  answer: z.unknown(),
  tokens: Count,
  /** What the server said that the model is. */
  served_by: z.string().optional(),
  /** How the request was changed, since the server does not take it as it is. */
  adapted: z.array(z.string()).optional(),
});
export type AnswerRecord = z.infer<typeof AnswerRecord>;

export type Answered<T> = { value: T; request_sha256: string };

/** A language model whose answers are recorded, or one that `openModel` gives. */
export type LanguageModel = {
  name: string;
  /** `read` gives undefined for an answer that is of no use. Another is then drawn. */
  ask<T>(chat: Chat, read: (answer: Completion) => T | undefined): Promise<Answered<T>>;
  tokenize(text: string): Promise<number[]>;
};
