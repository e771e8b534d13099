// The text that the writing task takes from a release. Only released text can be here.
import type { ChapterRow, LibraryNovel } from "../../../schemas/novels.ts";
import { Cutter, USUAL_LENGTH } from "../../text/passages.ts";

/** In passages: enough to meet the first characters by name. */
const OPENING_PASSAGES = 5;
/** How many places of a novel `elsewhere` draws from, unless there are more turns. */
const PLACES = 20;

export type Story = {
  opening: string;
  /** The novel's own next passages, one for each turn. */
  author: string[];
  /** Passages from all over the rest of it. */
  elsewhere: string[];
};

export type ChapterWording = Pick<ChapterRow, "novel_id" | "index" | "paragraphs">;

/** By `novel_id`. A novel whose text is withheld, or too short for the turns, has none. */
export async function storiesOf(
  novels: readonly LibraryNovel[],
  chapters: AsyncIterable<ChapterWording> | Iterable<ChapterWording>,
  turns: number,
): Promise<Map<string, Story>> {
  const open = novels.filter((novel) => novel.has_text && novel.chapters.length > 0);
  const pending = new Map(
    open.map((novel) => [novel.novel_id, { novel, texts: [] as string[][], found: 0 }]),
  );
  const stories = new Map<string, Story>();
  for await (const { novel_id, index, paragraphs } of chapters) {
    const entry = pending.get(novel_id);
    // Front matter lies outside the story's indexes.
    const at = index - (entry?.novel.chapters[0].index ?? 0);
    if (!entry?.novel.chapters[at]) continue;
    entry.texts[at] = paragraphs.map(({ text }) => text);
    if (++entry.found < entry.novel.chapters.length) continue;
    pending.delete(novel_id);
    const story = storyOf(new Cutter(entry.texts.flat(), entry.novel.language), turns);
    if (story) stories.set(novel_id, story);
  }
  return stories;
}

function storyOf(cutter: Cutter, turns: number): Story | undefined {
  const opening = cutter.cut(OPENING_PASSAGES * USUAL_LENGTH[cutter.language]);
  const author = Array.from({ length: turns }, () => cutter.cut() ?? []).flat();
  const [from, places] = [cutter.next, Math.max(PLACES, turns)];
  const elsewhere = Array.from({ length: places }, (_, place) => {
    cutter.skipTo(from + Math.floor(((cutter.paragraphs.length - from) * place) / places));
    return cutter.cut() ?? [];
  }).flat();
  return opening && elsewhere.length >= turns ? { opening, author, elsewhere } : undefined;
}
