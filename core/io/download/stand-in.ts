/** Enough of a file's start to tell what it is. */
export const HEAD_BYTES = 1024;

/** Something that a server sends with status 200 in place of the file. */
export type StandIn = { what: string; hint: string };

const PAGE: StandIn = {
  what: "an HTML or XML page",
  hint: "Use the address of the file itself (on Hugging Face /resolve/, not /blob/). If it needs a login or a click, download it yourself and list it by `path`.",
};

const LFS_POINTER: StandIn = {
  what: "a Git LFS pointer",
  hint: "Use the address that serves the content: /resolve/ on Hugging Face, media.githubusercontent.com/media/ on GitHub.",
};

const PROLOGUE = /^(?:\s|<\?xml[^>]*>|<!--.*?-->)*/s;
const PAGE_START = /^<(?:!doctype\s+html|html|head|body|script|meta|title|error)[\s>]/i;

export function standInOf(head: Buffer, contentType = ""): StandIn | undefined {
  const text = new TextDecoder().decode(head.subarray(0, HEAD_BYTES));
  if (text.startsWith("version https://git-lfs.github.com/spec/")) return LFS_POINTER;
  // The type alone proves nothing: many servers call every file text/html.
  if (/html/i.test(contentType) && /^\s*<[a-z!]/i.test(text)) return PAGE;
  return PAGE_START.test(text.replace(PROLOGUE, "")) ? PAGE : undefined;
}
