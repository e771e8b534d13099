// Other readings of a `path`, for the ways in which people type one.

import { homedir } from "node:os";

/** With Windows' backslashes as separators, and `~` as the home folder. */
export function asInShell(pattern: string): string {
  return pattern.replace(/^~(?=[\\/])/, () => homedir()).replaceAll("\\", "/");
}

/** `*.txt` as `*.[tT][xX][tT]`. A plain file's name is left as it is. */
export function withAnyCaseExtension(pattern: string): string {
  if (!/[*?]/.test(pattern)) return pattern;
  return pattern.replace(/(\.[\w{},]+)+$/, (extension) =>
    extension.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`),
  );
}
