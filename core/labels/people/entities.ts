// Finds the chapter that an event's `entity_id` names.
import { type ChapterFacts, chapterAt, type LibraryNovel } from "../../../schemas/novels.ts";
import { novelId } from "../../licensing/ids.ts";

export type Entity = { novel: LibraryNovel; chapter: ChapterFacts };

/** The novels that a build leaves out on purpose: ids from `exclude`, and files of which no novel passed the gate. */
export type LeftOut = { ids: string[]; files: { source_id: string; file: string }[] };

export const LEFT_OUT = "left out";
const UNKNOWN = "entity_id is no chapter of a novel in this build";
const AMBIGUOUS = "entity_id names a file that several novels have (use the chapter's id)";
const ENTITY = /^(.+?) ?(?:#|_ch) ?(\d+)$/i;
const ENTITIES_KEPT = 100_000;

/**
 * Gives the chapter, or LEFT_OUT, or else the reason to quarantine the event. Front matter is left out, unless
 * `orOpening` asks for the story's first chapter in its place.
 */
export type FindEntity = (id: string, orOpening?: boolean) => Entity | string;

export function entityFinder(
  novels: LibraryNovel[],
  { ids, files }: LeftOut = { ids: [], files: [] },
): FindEntity {
  const named = new Map<string, LibraryNovel | string>();
  function enter(novel: LibraryNovel | string, names: string[]): void {
    for (const name of new Set([...names, ...names.map((name) => name.toLowerCase())]))
      named.set(name, named.has(name) && named.get(name) !== novel ? AMBIGUOUS : novel);
  }
  const namesOf = ({ source_id, file }: LeftOut["files"][number]): string[] => [
    file,
    `${source_id}::${file}`,
  ];
  for (const novel of novels) enter(novel, [novel.novel_id, ...namesOf(novel.source_ref)]);
  enter(LEFT_OUT, [...ids, ...files.flatMap(namesOf)]);
  const sources = [...new Set(novels.map(({ source_ref }) => source_ref.source_id))];

  /** A personal novel's row does not give its file's name, but its id is made from that. */
  function byHiddenName(name: string): LibraryNovel | string | undefined {
    return sources.map((id) => named.get(novelId(id, name.replace(`${id}::`, ""), "", 0))).find(Boolean);
  }
  function find(id: string, orOpening = false): Entity | string {
    const [, name = "", index] = ENTITY.exec(id) ?? [];
    const novel = named.get(name) ?? named.get(name.toLowerCase()) ?? byHiddenName(name) ?? UNKNOWN;
    if (typeof novel === "string") return novel;
    const chapter = chapterAt(novel, Number(index));
    if (chapter) return { novel, chapter };
    if (orOpening) return { novel, chapter: novel.chapters[0] };
    const isFrontMatter = Number(index) >= 1 && Number(index) <= novel.chapter_count;
    return isFrontMatter ? LEFT_OUT : UNKNOWN;
  }
  const found = new Map<string, Entity | string>();
  return (id, orOpening) => {
    if (orOpening) return find(id, true);
    const entity = found.get(id) ?? find(id);
    if (found.size < ENTITIES_KEPT) found.set(id, entity);
    return entity;
  };
}
