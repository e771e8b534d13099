// The forms in which OpenAI-compatible servers answer and complain.
import * as z from "zod";
import type { Chat } from "../../../schemas/answers.ts";
import { Count } from "../../../schemas/common.ts";
import { average, tenThousandths } from "../../math/numbers.ts";
import { type Completed, Mishap } from "./backend.ts";

const Token = z.object({ token: z.string(), logprob: z.number() });
const Part = z.object({ type: z.string(), text: z.string().optional() });
const Choice = z.object({
  finish_reason: z.string(),
  message: z.object({
    /** Mistral's reasoning models give parts, of which some are of the type `thinking`. */
    content: z.union([z.string(), z.array(Part)]).nullish(),
    refusal: z.string().nullish(),
    reasoning_content: z.unknown().optional(),
    reasoning: z.unknown().optional(),
  }),
  logprobs: z
    .object({ content: z.array(Token.extend({ top_logprobs: z.array(Token).nullish() })).nullish() })
    .nullish()
    .catch(undefined),
});
const Usage = z.object({
  prompt_tokens: Count,
  completion_tokens: Count,
  /** Gemini counts reasoning here alone. */
  total_tokens: Count.catch(0),
  completion_tokens_details: z.object({ reasoning_tokens: Count }).catch({ reasoning_tokens: 0 }),
});
export const ChatReply = z.object({
  model: z.string().optional().catch(undefined),
  choices: z.array(Choice).min(1),
  usage: Usage.optional().catch(undefined),
  /** Only llama.cpp gives these. */
  timings: z.unknown().optional(),
});
export type ChatReply = z.infer<typeof ChatReply>;

const ENDED = /^(stop|eos|end|complete)/i;
const CUT = /length|max_tokens/i;
const FILTERED = /filter|refusal|sensitive|safety/i;

export function completedOf({ choices, usage }: ChatReply, chat: Chat): Completed {
  const [{ message, finish_reason, logprobs }] = choices;
  const counted = usage ? usage.prompt_tokens + usage.completion_tokens : 0;
  const tokens = usage && Math.max(counted, usage.total_tokens);
  if (message.refusal || FILTERED.test(finish_reason))
    throw new Mishap("unusable", "it declined", { tokens });
  if (!ENDED.test(finish_reason) && !CUT.test(finish_reason))
    throw new Mishap("busy", `its answer broke off with the reason "${finish_reason}"`, { tokens });
  const parts = Array.isArray(message.content) ? message.content : [{ type: "text", text: message.content }];
  const each = logprobs?.content ?? [];
  const reasoned =
    Boolean(
      message.reasoning_content || message.reasoning || usage?.completion_tokens_details.reasoning_tokens,
    ) ||
    parts.some(({ type }) => type !== "text") ||
    (tokens ?? 0) > counted;
  const answer = {
    text: parts.map(({ type, text }) => (type === "text" && text) || "").join(""),
    cut: CUT.test(finish_reason),
    logprob: each.length > 0 ? tenThousandths(average(each.map(({ logprob }) => logprob))) : null,
    // After reasoning, the first token may be a thought's.
    first: (chat.top_logprobs && !reasoned && each[0]?.top_logprobs) || [],
  };
  return { answer, tokens, reasoned };
}

const Said = z.object({ message: z.string(), param: z.unknown().optional(), code: z.unknown().optional() });
const WithError = z.object({ error: z.union([Said, z.string().transform((message) => ({ message }))]) });

export type Complaint = z.infer<typeof Said>;

/** Gemini wraps an error in a list. OpenRouter puts one in a 200, beside the choices or in one. */
export function complaintIn(body: unknown): Complaint | undefined {
  const inChoices = z.object({ choices: z.array(z.unknown()) }).safeParse(body).data?.choices ?? [];
  return [body, ...inChoices].flat().flatMap((one) => WithError.safeParse(one).data?.error ?? [])[0];
}

/** What llama.cpp's list of models tells of the weights. Its answers give only a name, which is the file's or any. */
export const ModelList = z.object({
  data: z.array(z.object({ id: z.string(), meta: z.object({ n_params: Count, size: Count }).nullish() })),
});
