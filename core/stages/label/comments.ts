// Has the manifest's `reader.model` say what a share's comments mean. Its answers lie with the source, and are erased with it.
import type { Tag } from "../../../schemas/feedback.ts";
import type { ReaderSettings } from "../../../schemas/writing.ts";
import { together } from "../../agents/writing/together.ts";
import { Budget } from "../../io/models/budget.ts";
import { Declined } from "../../io/models/caller.ts";
import { Recorder } from "../../io/models/recorder.ts";
import type { UsableEvent } from "../../labels/people/sift.ts";
import { maySendWords } from "../../labels/people/words.ts";
import { assertUnderstands, MAX_COMMENT_LENGTH, meaningOf } from "../../perceiver/meanings.ts";
import { replayThenAsk } from "../asking.ts";
import { type TaskContext, UNFINISHED } from "../task.ts";

export type Meanings = {
  meaningOf(event: UsableEvent): Tag | undefined;
  declined: number;
  served_by: string[];
};

const DECLINED = Symbol("declined");

/** `sendable` are the events that people allow to be sent. */
export async function meaningsIn(
  sendable: Iterable<UsableEvent>,
  source: string,
  reader: ReaderSettings,
  context: TaskContext,
): Promise<Meanings | typeof UNFINISHED> {
  const comments = new Set<string>();
  for (const { type, about, details: { content } = {} } of sendable)
    if (type === "comment" && about && content && content.length <= MAX_COMMENT_LENGTH) comments.add(content);
  const recorder = new Recorder(context.store, new Budget(reader.max_tokens));
  const model = recorder.model(reader.model, source, true);
  const orDeclined = (error: unknown): typeof DECLINED => {
    if (error instanceof Declined) return DECLINED;
    throw error;
  };
  const tags = await replayThenAsk(recorder, context, {
    concurrency: reader.concurrency,
    async work() {
      if (comments.size > 0) await assertUnderstands(recorder.model(reader.model));
      return new Map(
        await together(
          [...comments],
          async (text) => [text, await meaningOf(model, text).catch(orDeclined)] as const,
        ),
      );
    },
  });
  if (tags === UNFINISHED) return tags;
  return {
    meaningOf(event) {
      // Someone who gave no consent may have written the same words as someone who did.
      const tag = maySendWords(event) && tags.get(event.details?.content ?? "");
      return (tag !== DECLINED && tag) || undefined;
    },
    declined: [...tags.values()].filter((tag) => tag === DECLINED).length,
    served_by: recorder.served().flatMap(({ served_by }) => served_by),
  };
}
