// Finds a build's novels in someone else's catalogue, by title and author.
import type { LibraryNovel } from "../../schemas/novels.ts";
import { sumOf } from "../math/numbers.ts";
import { authorKeys } from "../text/authors.ts";
import { workId } from "./ids.ts";

/** "Omnibus (Series, #1-3)" is several novels. */
const BOXED_SET = /#\d+\s*[-–]\s*#?\d/;

/** Gives a function from a catalogue's entry to the `novel_id` that it stands for. Of editions, that is the longest. */
export function novelFinder(
  novels: LibraryNovel[],
): (titles: string[], author: string) => string | undefined {
  const lengths = new Map(novels.map((novel) => [novel, sumOf(novel.chapters, ({ length }) => length)]));
  const byTitle = new Map<string, LibraryNovel[]>();
  for (const novel of novels.toSorted((a, b) => (lengths.get(b) ?? 0) - (lengths.get(a) ?? 0))) {
    byTitle.get(workId(novel.title))?.push(novel) ?? byTitle.set(workId(novel.title), [novel]);
  }
  return (titles, author) => {
    if (titles.some((title) => BOXED_SET.test(title))) return undefined;
    const alike = titles.flatMap((title) =>
      (byTitle.get(workId(title)) ?? []).filter((novel) => !subtitlesDiffer(title, novel.title)),
    );
    return alike.find((novel) => authorKeys(novel.author).some((key) => authorKeys(author).includes(key)))
      ?.novel_id;
  };
}

/** "Saga: The Fall" is not "Saga: The Rise", though either may be plain "Saga". */
function subtitlesDiffer(one: string, other: string): boolean {
  const [a, b] = [one, other].map((title) => /^[^(]*?:(.+)/.exec(title)?.[1]);
  return a !== undefined && b !== undefined && workId(a) !== workId(b);
}
