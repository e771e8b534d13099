import { type IncomingHttpHeaders, STATUS_CODES } from "node:http";
import { Failure } from "../../errors.ts";
import { askedWait, downloadFailed, isTransient, Setback, TRIES } from "./backoff.ts";
import type { Connection, Response } from "./connection.ts";
import { type HubFacts, hubAuthorization, hubFacts, isHub } from "./hugging-face.ts";
import { HEAD_BYTES } from "./stand-in.ts";
import { isForbidden, parseHttpUrl, publicUrl } from "./urls.ts";

const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

/** A status in `absent` says that there is no such file, which fails with `not_found`. */
export type Target = { url: string; forbidden: readonly string[]; absent?: number[] };

export type Answer = {
  status: number;
  headers: IncomingHttpHeaders;
  hub: HubFacts;
  /** The start of the body, which `body` gives again. */
  head: Buffer;
  body: AsyncIterable<Buffer>;
};

/**
 * Asks for a file from byte `from` on. It always starts at the manifest's URL, because the signed URL
 * that this leads to expires. Messages name only the host of a redirect, as the rest may be a secret.
 */
export async function requestFrom(connection: Connection, target: Target, from: number): Promise<Answer> {
  let url = new URL(target.url);
  let authorization = hubAuthorization(url);
  let hub: HubFacts = {};
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    assertAllowed(target, url, redirects > 0);
    const response = await connection.get(url, {
      "user-agent": "novel-feedback",
      accept: "*/*",
      "accept-encoding": "identity",
      range: from > 0 ? `bytes=${from}-` : undefined,
      authorization,
    });
    const { status, headers, body } = response;
    hub = hubFacts(hub, headers);
    if (status === 200 || status === 206 || (status === 416 && from > 0)) {
      return { status, headers, hub, ...(await peek(connection.read(body))) };
    }
    body.destroy();
    if (!REDIRECTS.includes(status)) throw refusal(target, url, response, redirects > 0);
    const next = locationOf(target, url, response);
    if (next.origin !== url.origin) authorization = undefined;
    url = next;
  }
  throw downloadFailed(target.url, `more than ${MAX_REDIRECTS} redirects`, "Check the URL.");
}

function assertAllowed(target: Target, url: URL, redirected: boolean): void {
  if (!isForbidden(url.href, target.forbidden)) return;
  const subject = redirected ? `it redirects to ${publicUrl(url.href)}, which` : "it";
  throw downloadFailed(
    target.url,
    `${subject} belongs to a source that is not open, and is never requested`,
    "Remove the file, or correct the source that is wrong about it.",
  );
}

function locationOf(target: Target, base: URL, { status, headers }: Response): URL {
  // Headers are read as Latin-1, but a server that leaves a file's name unescaped means UTF-8.
  const location = String(headers.location ?? "").replace(
    /[\x80-\xff]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const next = location && URL.canParse(location, base.href) && parseHttpUrl(new URL(location, base).href);
  if (next) return next;
  throw downloadFailed(
    target.url,
    `HTTP ${status} without an http or https address to go to`,
    "Check the URL.",
  );
}

function refusal(target: Target, url: URL, { status, headers }: Response, redirected: boolean): Error {
  const hubCode = /^\w{1,40}$/.exec(String(headers["x-error-code"] ?? ""))?.[0];
  // The Hub's 403 names its cause, and the file may well be there.
  if (target.absent?.includes(status) && !(status === 403 && hubCode))
    return new Failure("not_found", `${target.url} does not exist (HTTP ${status})`);
  const name = hubCode ?? STATUS_CODES[status] ?? "unknown";
  const cause = `HTTP ${status} (${name})${redirected ? ` from ${url.host}` : ""}`;
  const askedMs = askedWait(headers);
  if (hubCode === "GatedRepo") {
    const hint = "Accept the data set's terms on Hugging Face, and set HF_TOKEN to a token of that account.";
    return downloadFailed(target.url, cause, hint);
  }
  if (isTransient(status)) {
    return new Setback(cause, askedMs === undefined ? {} : { askedMs, tries: TRIES.patient });
  }
  const hint = hintFor(status, url);
  // The next try gets a new signed URL, in case this one had expired.
  const expired = redirected && !hubCode && [400, 401, 403, 410].includes(status);
  return expired
    ? new Setback(cause, { tries: TRIES.unlikely, hint })
    : downloadFailed(target.url, cause, hint);
}

function hintFor(status: number, url: URL): string {
  if (status === 407) return "Put the proxy's user name and password in HTTP_PROXY.";
  if (status !== 401 && status !== 403) return "Check the URL.";
  return isHub(url)
    ? "Check the URL. For a private data set, set HF_TOKEN to a token that may read it."
    : "If the file needs a login, download it yourself and list it by `path`.";
}

/** If the body breaks within its head, what did arrive still comes out before the error does. */
async function peek(chunks: AsyncGenerator<Buffer>): Promise<Pick<Answer, "head" | "body">> {
  let head = Buffer.alloc(0);
  let broken: unknown;
  try {
    while (head.length < HEAD_BYTES) {
      const next = await chunks.next();
      if (next.done) break;
      head = Buffer.concat([head, next.value]);
    }
  } catch (error) {
    if (head.length === 0) throw error;
    broken = error;
  }
  async function* body(): AsyncGenerator<Buffer> {
    yield head;
    if (broken) throw broken;
    yield* chunks;
  }
  return { head, body: body() };
}
