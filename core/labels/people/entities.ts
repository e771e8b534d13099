// Finds the chapter that an event's `entity_id` names.
import type { ChapterFacts, LibraryNovel } from "../../../schemas/novels.ts";

export type Entity = { novel: LibraryNovel; chapter: ChapterFacts };

const UNKNOWN = "entity_id is no chapter of a novel in this build";
const AMBIGUOUS = "entity_id names a file that several novels have (use the chapter's id)";
const ENTITY = /^(.+?) ?(?:#|_ch) ?(\d+)$/i;
const ENTITIES_KEPT = 100_000;

/** It gives the chapter, or else the reason to quarantine the event. */
export function entityFinder(novels: LibraryNovel[]): (id: string) => Entity | string {
  const named = new Map<string, LibraryNovel | string>();
  for (const novel of novels) {
    const { source_id, file } = novel.source_ref;
    const names = [novel.novel_id, file, `${source_id}::${file}`];
    for (const name of new Set([...names, ...names.map((name) => name.toLowerCase())]))
      named.set(name, named.has(name) ? AMBIGUOUS : novel);
  }
  function find(id: string): Entity | string {
    const [, name = "", index] = ENTITY.exec(id) ?? [];
    const novel = named.get(name) ?? named.get(name.toLowerCase()) ?? UNKNOWN;
    if (typeof novel === "string") return novel;
    const chapter = novel.chapters[Number(index) - 1];
    return chapter ? { novel, chapter } : UNKNOWN;
  }
  const found = new Map<string, Entity | string>();
  return (id) => {
    const entity = found.get(id) ?? find(id);
    if (found.size < ENTITIES_KEPT) found.set(id, entity);
    return entity;
  };
}
