import { once } from "node:events";
import { PassThrough } from "node:stream";
import { Failure } from "../../errors.ts";
import { Transfer } from "../../io/download/transfer.ts";
import { parseHttpUrl, publicUrl } from "../../io/download/urls.ts";
import type { Folder } from "./folders.ts";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** S3 and CloudFront answer 403 for a missing object, unless the caller may list the bucket. */
const ABSENT = [403, 404, 410];

/** The address of a folder on the web. Every checksum comes from there, so it must be https or on this machine. */
export function folderUrl(address: string): URL {
  const url = parseHttpUrl(address);
  if (!url || (url.protocol === "http:" && !LOOPBACK.test(url.hostname))) {
    throw new Failure("bad_call", `${publicUrl(address)} is not an https:// address`, {
      hint: "Plain http:// is accepted only for this machine (localhost).",
    });
  }
  return new URL(`${url.origin}${url.pathname.replace(/\/*$/, "/")}`);
}

export function webFolder(base: URL): Folder {
  return {
    address: (path) => new URL(path, base).href.replace(/\/$/, ""),
    read: (path, from = 0) => download(new URL(path, base).href, from),
  };
}

async function* download(url: string, from: number): AsyncGenerator<Uint8Array> {
  const [pipe, reader] = [new PassThrough(), new AbortController()];
  const { signal } = reader;
  let passedOn = from;
  const receiver = {
    size: from,
    begin: async (): Promise<void> => {
      receiver.size = 0;
    },
    async add(chunk: Buffer): Promise<void> {
      // A server that ignores Range starts over, and the reader has those bytes already.
      const fresh = chunk.subarray(passedOn - receiver.size);
      receiver.size += chunk.length;
      passedOn += fresh.length;
      if (!pipe.write(fresh)) await once(pipe, "drain", { signal });
    },
  };
  const done = new Transfer({ url, forbidden: [], absent: ABSENT }, receiver, { signal }).run();
  // A failure is thrown below, after the bytes that came before it.
  done.catch(() => undefined).then(() => pipe.end());
  try {
    yield* pipe;
    await done;
  } finally {
    reader.abort();
  }
}
