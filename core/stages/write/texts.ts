// The only text of a novel that a model is sent. It is read from the chapters table, behind the licence gate.
import type { ChapterRow, LibraryNovel } from "../../../schemas/novels.ts";
import type { WritingSettings } from "../../../schemas/writing.ts";
import { type Seed, seedOf } from "../../agents/writing/manuscript.ts";
import { headOf } from "../../agents/writing/prose.ts";
import { contextWords } from "../../agents/writing/sizes.ts";
import { compareText, sha256 } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { valuesOf } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { gunzipped } from "../../io/table-reader.ts";
import type { TablePart } from "../../io/table-writer.ts";
import type { Scene } from "../../loop/writing/editors.ts";
import { splitFor, type World } from "../../readers/rules/simulation.ts";

/** An edit's passage is no longer, however long a chapter is. */
const SCENE_WORDS = 80;

export type Library = { store: Store; parts: TablePart[]; world: World; sendable: string[] };

export function maySend({ sendable }: Library, { has_text, source_ref }: LibraryNovel): boolean {
  return has_text && sendable.includes(source_ref.source_id);
}

/** The paragraphs of the `wanted` chapters, by their ids. */
export async function readChapters(
  { store, parts }: Library,
  wanted: Set<string>,
): Promise<Map<string, ChapterRow["paragraphs"]>> {
  const found = new Map<string, ChapterRow["paragraphs"]>();
  for (const { key } of parts) {
    if (found.size === wanted.size) break;
    for await (const { chapter_id, paragraphs } of valuesOf<ChapterRow>(gunzipped(store.read(key)))) {
      if (wanted.has(chapter_id)) found.set(chapter_id, paragraphs);
    }
  }
  return found;
}

export async function seedsAndScenes(
  library: Library,
  settings: WritingSettings,
): Promise<[Seed[], Scene[]]> {
  const novels = chooseNovels(library, settings);
  const later = novels
    .flatMap(({ chapters }) => chapters)
    .sort(byLuck(library.world, ({ chapter_id }) => chapter_id));
  const edited = Array.from({ length: settings.edit_rounds }, (_, round) => later[round % later.length]);
  const wanted = [...novels.map(({ chapters }) => chapters[0]), ...edited].map(
    ({ chapter_id }) => chapter_id,
  );
  const texts = await readChapters(library, new Set(wanted));
  const paragraphsOf = (id: string): string[] => texts.get(id)?.map(({ text }) => text) ?? [];
  const words = contextWords(settings.chapter_tokens);
  const seeds = novels.map((novel) => seedOf(novel, paragraphsOf(novel.chapters[0].chapter_id), words));
  const passage = (id: string): string => headOf(paragraphsOf(id).join(" "), Math.min(words, SCENE_WORDS));
  return [seeds, edited.map((chapter) => ({ chapter, passage: passage(chapter.chapter_id) }))];
}

/**
 * One edition of a work, and first those whose opening has a cast. The second is a test novel if there is one, so
 * that an adapter has a story held out.
 */
function chooseNovels(library: Library, { stories: count, language }: WritingSettings): LibraryNovel[] {
  const { world } = library;
  const open = world.novels.filter((novel) => maySend(library, novel));
  const wanted = language ?? (open.some((novel) => novel.language === "en") ? "en" : "zh");
  const works = new Map(
    open.filter((novel) => novel.language === wanted).map((novel) => [novel.work_id, novel]),
  );
  const isBare = ({ chapters }: LibraryNovel): number => Number(chapters[0].names.length < 2);
  const novels = [...works.values()]
    .sort(byLuck(world, ({ novel_id }) => novel_id))
    .sort((a, b) => isBare(a) - isBare(b));
  if (novels.length < count) {
    throw new Failure(
      "bad_manifest",
      `writing asks for ${count} stories, and only ${novels.length} of the novels can be a seed`,
      {
        hint: "A seed is a novel in `writing.language`, of an open source with `publish: text` that is not personal. Add some, or lower `stories`.",
      },
    );
  }
  const firstOf = (split: string): LibraryNovel[] =>
    novels.filter((novel) => splitFor(world, novel, () => "") === split).slice(0, 1);
  return [...new Set([...firstOf("train"), ...firstOf("test"), ...novels])].slice(0, count);
}

function byLuck<T>({ seed }: World, idOf: (item: T) => string): (a: T, b: T) => number {
  return (a, b) => compareText(sha256(`${seed}:${idOf(a)}`), sha256(`${seed}:${idOf(b)}`));
}
