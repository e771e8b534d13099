/** What a hook leaves open: a name, or with an empty name just what happens after chapter `from`. */
export type Thread = { name: string; from: number };

/** A named thread is paid when the name returns. A nameless one is paid only by the chapter that follows it. */
export function pays(thread: Thread, chapterIndex: number, names: readonly string[]): boolean {
  return thread.name === "" ? chapterIndex === thread.from + 1 : names.includes(thread.name);
}
