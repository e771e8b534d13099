// A reader's preference library.
import { type Entry, MAX_PREFERENCES } from "../../../schemas/pilot.ts";

const folded = (text: string): string => text.normalize("NFKC").toLowerCase();

/** `entry` takes the place of itself, or else of its duplicate: one with its title, or a learned one's rule. */
export function withEntry(entries: Entry[], entry: Entry): Entry[] {
  const isDuplicate = (other: Entry): boolean =>
    folded(other.title) === folded(entry.title) ||
    (entry.source === "learned" &&
      entry.rule !== null &&
      JSON.stringify(other.rule) === JSON.stringify(entry.rule));
  const own = entries.find(({ id }) => id === entry.id);
  if (own) return entries.with(entries.indexOf(own), { ...entry, source: own.source });
  const twin = entries.find(isDuplicate);
  return twin ? entries.with(entries.indexOf(twin), merged(twin, entry)) : [...entries, entry];
}

/** Nothing that the reader wrote in `old` is lost. */
export function merged(old: Entry, added: Entry): Entry {
  return {
    ...old,
    keys: [...new Set([...old.keys, ...added.keys])],
    content: added.content.includes(old.content)
      ? added.content
      : old.content.includes(added.content)
        ? old.content
        : `${old.content}\n${added.content}`,
    rule: added.rule ?? old.rule,
    always_on: old.always_on || added.always_on,
    status: "active",
  };
}

/** A key in a script with spaces must begin a word, so that "art" is not found in "start". */
export function recall(entries: Entry[], words: string): Entry[] {
  const spaced = (text: string): string =>
    ` ${folded(text)
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()}`;
  const isSaid = (key: string): boolean =>
    /\p{Script=Han}/u.test(key)
      ? folded(words).includes(folded(key))
      : spaced(key) !== " " && spaced(words).includes(spaced(key));
  return entries.filter(
    ({ status, always_on, keys, title }) =>
      status === "active" && !always_on && [...keys, title].some(isSaid),
  );
}

export function alwaysOn(entries: Entry[]): Entry[] {
  return entries.filter(({ status, always_on }) => status === "active" && always_on);
}

/** Undefined if they are too many for a turn. */
export function contextOf(entries: Entry[], picks: string[]): Entry[] | undefined {
  const picked = entries.filter(({ id, status }) => status === "active" && picks.includes(id));
  const context = [...new Set([...alwaysOn(entries), ...picked])];
  return context.length <= MAX_PREFERENCES ? context : undefined;
}
