// A reader's preference library.
import { type Entry, MAX_LINE_LENGTH, MAX_PREFERENCES, MAX_WORDS_LENGTH } from "../../../schemas/pilot.ts";

const folded = (text: string): string => text.normalize("NFKC").toLowerCase();
const ruleOf = ({ rule }: Entry): string | null => rule && `${rule.direction} ${rule.axis}`;

/** Whether `entry` would take a title that another has. */
export function takesTitle(entries: Entry[], { id, title }: Entry): boolean {
  const holders = entries.filter((other) => folded(other.title) === folded(title));
  return holders.length > 0 && !holders.some((other) => other.id === id);
}

/** `entry` takes the place of itself, or else joins its duplicate: one with its title, or a learned one's rule. */
export function withEntry(entries: Entry[], entry: Entry): Entry[] {
  const isDuplicate = (other: Entry): boolean =>
    folded(other.title) === folded(entry.title) ||
    (entry.source === "learned" && entry.rule !== null && ruleOf(other) === ruleOf(entry));
  const own = entries.find(({ id }) => id === entry.id);
  if (own) return entries.with(entries.indexOf(own), { ...entry, source: own.source });
  for (const [at, other] of entries.entries()) {
    const both = isDuplicate(other) && merged(other, entry);
    if (both) return entries.with(at, both);
  }
  return [...entries, entry];
}

/** Undefined where one entry could not hold both: two tastes, a taboo and a liking, or too many words. */
export function merged(old: Entry, added: Entry): Entry | undefined {
  const keys = [...new Set([...old.keys, ...added.keys])];
  const content = added.content.includes(old.content)
    ? added.content
    : old.content.includes(added.content)
      ? old.content
      : `${old.content}\n${added.content}`;
  const clashes = old.rule && added.rule && ruleOf(old) !== ruleOf(added);
  const isTooLong = content.length > MAX_WORDS_LENGTH || keys.join(", ").length > MAX_LINE_LENGTH;
  if (clashes || isTooLong || (old.kind === "taboo") !== (added.kind === "taboo")) return undefined;
  const always_on = old.always_on || added.always_on;
  return { ...old, keys, content, rule: old.rule ?? added.rule, always_on, status: "active" };
}

export function alwaysOn(entries: Entry[]): Entry[] {
  return entries.filter(({ status, always_on }) => status === "active" && always_on);
}

export function pickable(entries: Entry[]): Entry[] {
  return entries.filter(({ status, always_on }) => status === "active" && !always_on);
}

/** Undefined if they are too many for a turn. */
export function contextOf(entries: Entry[], picks: string[]): Entry[] | undefined {
  const picked = entries.filter(({ id, status }) => status === "active" && picks.includes(id));
  const context = [...new Set([...alwaysOn(entries), ...picked])];
  return context.length <= MAX_PREFERENCES ? context : undefined;
}
