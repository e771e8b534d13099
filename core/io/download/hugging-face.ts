import type { IncomingHttpHeaders } from "node:http";
import { parseHttpUrl } from "./urls.ts";

export const HUB = "https://huggingface.co";

/** What the Hub says about a file. It says so on its redirect, not on the response that has the bytes. */
export type HubFacts = { commit?: string; sha256?: string; bytes?: number };

export function isHub(url: URL): boolean {
  return url.origin === HUB || url.origin === parseHttpUrl(process.env.HF_ENDPOINT ?? "")?.origin;
}

export function hubAuthorization(url: URL): string | undefined {
  const token = process.env.HF_TOKEN?.trim();
  return token && isHub(url) ? `Bearer ${token}` : undefined;
}

/** Adds a response's facts to those of the redirects before it. */
export function hubFacts(known: HubFacts, headers: IncomingHttpHeaders): HubFacts {
  const match = (name: string, pattern: RegExp): string | undefined =>
    pattern.exec(String(headers[name] ?? ""))?.[1];
  const size = match("x-linked-size", /^(\d{1,15})$/);
  return {
    commit: known.commit ?? match("x-repo-commit", /^([0-9a-f]{40})$/),
    // For a small file this is a git blob's SHA-1, which is not a hash of the bytes alone.
    sha256: known.sha256 ?? match("x-linked-etag", /^(?:W\/)?"?([0-9a-f]{64})"?$/),
    bytes: known.bytes ?? (size === undefined ? undefined : Number(size)),
  };
}

/** `[/datasets]/OWNER/NAME/resolve/REVISION/PATH`, where a revision such as refs/pr/1 has slashes. */
const REVISION = /^(https?:\/\/[^?#]+?\/[^/?#]+\/resolve\/)(?:refs\/(?:pr|convert)\/)?[^/?#]+(?=\/)/i;

/** The same file's URL at a commit, which unlike a branch never moves. */
export function atCommit(url: string, commit: string | undefined): string {
  return commit === undefined ? url : url.replace(REVISION, (_, before: string) => before + commit);
}
