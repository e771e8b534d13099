// `read --reader-endpoint`. No answer is recorded, since `read` writes nothing.
import { together } from "../core/agents/writing/together.ts";
import { modelAt, openModel } from "../core/io/models/open.ts";
import { reworded } from "../core/perceiver/comments.ts";
import { perceivedChapters } from "../core/perceiver/perceiver.ts";
import { assertPerceives } from "../core/perceiver/ratings.ts";
import { type NovelText, type Readership, receptionOf } from "../core/readers/rules/reception.ts";
import { describeNovel } from "../core/text/features/describe.ts";
import type { Reception } from "../schemas/read.ts";
import { READER_KEY } from "../schemas/writing.ts";

export async function receptionByModel(
  text: NovelText,
  readership: Readership,
  readers: number,
  place: string,
  name: string | undefined,
): Promise<Reception> {
  const model = openModel(await modelAt(place, name, READER_KEY));
  try {
    await assertPerceives(model);
    const perceived = await perceivedChapters(model, describeNovel(text, text.chapters), text.chapters);
    const reception = receptionOf(text, readership, readers, perceived);
    const chapters = await together(reception.chapters, async (chapter) => {
      const read = text.chapters[chapter.index - 1].paragraphs.join("\n");
      const comments = await together(
        chapter.comments,
        async (comment) => (await reworded(model, read, comment, text.language)) ?? comment,
      );
      return { ...chapter, comments: [...new Set(comments)] };
    });
    return { ...reception, chapters };
  } finally {
    await model.close();
  }
}
