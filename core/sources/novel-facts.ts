export const LANGUAGE_UNKNOWN = "the text is neither English nor Chinese (if it is, set `language`)";

/** "novels/Moby Dick.txt.gz" gives "Moby Dick". */
export function titleFromName(name: string): string {
  return name.replace(/^.*\//, "").replace(/(\.(txt|text|md|epub|zip|jsonl?|utf-?8))*(\.gz)?$/i, "") || name;
}
