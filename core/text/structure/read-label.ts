import { chineseLabel, MAX_CHINESE_HEADING_LENGTH } from "./chinese-labels.ts";
import { englishLabel } from "./english-labels.ts";
import type { Label } from "./label.ts";
import { hasChinese, undecorated } from "./wording.ts";

const MAX_HEADING_LENGTH = 250;

/** Reads the number that a trimmed line starts with, if it is worded as headings are. */
export function readLabel(line: string): Label | undefined {
  const text = line.length > MAX_HEADING_LENGTH ? line.slice(0, MAX_HEADING_LENGTH) : undecorated(line);
  if (hasChinese(text))
    return chineseLabel(text) ?? (text.length <= MAX_CHINESE_HEADING_LENGTH ? englishLabel(text) : undefined);
  const label = englishLabel(text);
  return label && line.length > MAX_HEADING_LENGTH ? { ...label, kind: "loose" } : label;
}

/** For a line that is likely a heading: its title may then be as long as a sentence, after such as `Section 16`. */
export function leadingLabel(line: string): Label | undefined {
  const start =
    line.length > MAX_HEADING_LENGTH ? undefined : /^\S+ (?:\d+|[IVXLC]+)(?= [A-Z])/.exec(line)?.[0];
  return readLabel(line) ?? (start ? readLabel(start) : undefined);
}
