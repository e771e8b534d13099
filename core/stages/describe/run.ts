import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { ReaderSettings } from "../../../schemas/writing.ts";
import { readNovelsWithText } from "../../sources/novel-parts.ts";
import { describeNovel } from "../../text/features/describe.ts";
import { taskOf } from "../task.ts";

/** The novels of one parsed part. */
export const DescribeInput = z.object({ facts: Output, text: Output, reader: ReaderSettings.optional() });
export type DescribeInput = z.infer<typeof DescribeInput>;

export const task = taskOf(DescribeInput, async ({ reader, ...part }, context) => {
  if (reader) return (await import("./by-model.ts")).describeByModel(part, reader, context);
  const { store, workspace } = context;
  async function* lines(): AsyncGenerator<Uint8Array> {
    for await (const { novel, texts } of readNovelsWithText(store, part))
      yield Buffer.from(`${JSON.stringify(describeNovel(novel, texts))}\n`);
  }
  return { traits: await workspace.save("traits.jsonl", lines()) };
});
