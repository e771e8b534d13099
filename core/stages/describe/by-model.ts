// Describes a part's chapters as the manifest's `reader.model` perceives them.
import type { ChapterText } from "../../../schemas/novels.ts";
import type { ReaderSettings } from "../../../schemas/writing.ts";
import { together } from "../../agents/writing/together.ts";
import { Budget } from "../../io/models/budget.ts";
import { Recorder } from "../../io/models/recorder.ts";
import { jsonLines } from "../../io/store/objects.ts";
import { perceivedChapters } from "../../perceiver/perceiver.ts";
import { assertPerceives } from "../../perceiver/ratings.ts";
import { readNovelsWithText } from "../../sources/novel-parts.ts";
import { type Described, describeNovel } from "../../text/features/describe.ts";
import { replayThenAsk } from "../asking.ts";
import { type TaskContext, UNFINISHED } from "../task.ts";

type Part = Parameters<typeof readNovelsWithText>[1];

export async function describeByModel(
  part: Part,
  reader: ReaderSettings,
  context: TaskContext,
): Promise<unknown> {
  const novels: { texts: ChapterText[]; described: Described[] }[] = [];
  for await (const { novel, texts } of readNovelsWithText(context.store, part))
    novels.push({ texts, described: describeNovel(novel, texts) });
  const recorder = new Recorder(context.store, new Budget(reader.max_tokens));
  const model = recorder.model(reader.model);
  const traits = await replayThenAsk(recorder, context, {
    concurrency: reader.concurrency,
    async work() {
      await assertPerceives(model);
      return together(novels, ({ described, texts }) => perceivedChapters(model, described, texts));
    },
  });
  if (traits === UNFINISHED) return traits;
  return {
    traits: await context.workspace.save("traits.jsonl", jsonLines(traits)),
    served_by: recorder.served().flatMap(({ served_by }) => served_by),
  };
}
