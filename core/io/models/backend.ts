// What runs a model: a server (endpoint.ts) or this process (local.ts).
import type { Chat, Completion } from "../../../schemas/answers.ts";

/** `served_by` is what the backend says that the model is, and `adapted` how the request was changed to suit it. */
export type Reply<T> = { answer: T; tokens: number | undefined; served_by?: string; adapted?: string[] };

/** `reasoned` says that tokens went to reasoning that is not in the text. */
export type Completed = Reply<Completion> & { reasoned?: boolean };

/** Each method is one try. Whatever another try might mend comes out as a `Mishap`. */
export type Backend = {
  complete(chat: Chat): Promise<Completed>;
  tokenize(text: string): Promise<Reply<number[]>>;
  close(): Promise<void>;
};

/**
 * `busy` is worth a wait, `unusable` another draw, and `refused` nothing. After `adapted`, the request has been changed
 * and is sent again at once. `tokens` is what it cost, and is undefined if that is not known. `said` is the server's
 * own message, which may quote the request.
 */
export class Mishap extends Error {
  constructor(
    readonly kind: "busy" | "unusable" | "refused" | "adapted",
    message: string,
    readonly more: { tokens?: number; status?: number; askedMs?: number; hint?: string; said?: string } = {},
  ) {
    super(message);
  }
}

/** The server will not start on an answer with so low a `max_tokens`. */
export class TooFewTokens extends Mishap {}
