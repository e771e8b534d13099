// The two things that are asked of a model, as calls that a `Caller` can make.
import type { Chat, Completion } from "../../../schemas/answers.ts";
import type { ModelSource } from "../../../schemas/writing.ts";
import { Mishap, TooFewTokens } from "./backend.ts";
import type { Call, Line } from "./caller.ts";
import { isStarved, ROOMS, spoken } from "./reasoning.ts";

/** A token is a byte or more. A chat template adds a few of its own to each message. */
const TEMPLATE_TOKENS = 32;

const DECLINES =
  /^\W*(I['’]m sorry,? but|I apologi[sz]e,? but|As an AI|I (can['’]t|cannot|won['’]t) (help with|assist|comply|fulfil)|(很|非常)?抱歉，(但)?我(无法|不能)(协助|提供|帮|续写|创作|满足)|作为一?个?(AI|人工智能))/i;

export type Sending<T> = Omit<Call<T>, "keep">;

export function tokenizing(source: ModelSource, text: string): Sending<number[]> {
  return { source, most: () => 0, send: ({ backend }) => backend.tokenize(text) };
}

export function completing(
  source: ModelSource,
  chat: Chat,
  read: (answer: Completion) => unknown,
): Sending<Completion> {
  const prompt = Buffer.byteLength(JSON.stringify([chat.messages, chat.response_format]));
  return {
    source,
    most: (room) => prompt + TEMPLATE_TOKENS * chat.messages.length + chat.max_tokens + room,
    async send(line, room, redraws) {
      const sent = { ...chat, seed: chat.seed + redraws, max_tokens: chat.max_tokens + room };
      const reply = await line.backend.complete(sent).catch((error: unknown) => {
        if (error instanceof TooFewTokens) makeRoom(line, room, undefined);
        throw error;
      });
      const { reasoned, tokens, ...about } = reply;
      const starved = isStarved(reply, chat);
      if (starved) makeRoom(line, room, tokens);
      const answer = room > 0 ? { ...reply.answer, room } : reply.answer;
      const said = spoken(answer, chat);
      const unusable = (why: string, hint?: string): Mishap => new Mishap("unusable", why, { tokens, hint });
      if (DECLINES.test(said.text)) throw unusable("it declined");
      if (!starved && answer.text.trim() === "" && answer.first.length === 0)
        throw unusable("its answer was empty");
      if (read(said) !== undefined) return { ...about, answer, tokens };
      if (starved) {
        throw new Mishap(
          "refused",
          `it spent all ${sent.max_tokens} tokens on reasoning, and gave no answer`,
          {
            tokens,
            hint: "Have it reason less, as with `parameters: { reasoning_effort: low }`.",
          },
        );
      }
      throw unusable(
        `its answer ${said.cut ? "was cut off too soon to be used" : "was not what was asked for"}`,
      );
    },
  };
}

/** Has the request sent again with more room, unless it had the most. Later requests start with as much. */
function makeRoom(line: Line, had: number, tokens: number | undefined): void {
  const next = ROOMS.find((room) => room > had);
  if (next === undefined) return;
  line.room = Math.max(line.room, next);
  throw new Mishap("adapted", "it needs room to reason", { tokens });
}
