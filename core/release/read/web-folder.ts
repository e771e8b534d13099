import { Failure } from "../../errors.ts";
import { delayAfter, downloadFailed, Setback, TIMING, TRIES } from "../../io/download/backoff.ts";
import { Connection, type Response } from "../../io/download/connection.ts";
import { requestFrom } from "../../io/download/request.ts";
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

class WatchedConnection extends Connection {
  lastStatus = 0;

  override async get(url: URL, headers: Record<string, string | undefined>): Promise<Response> {
    const response = await super.get(url, headers);
    this.lastStatus = response.status;
    return response;
  }
}

/** A body that breaks off is asked for again from where it stopped. */
async function* download(url: string, from: number): AsyncGenerator<Uint8Array> {
  let at = from;
  for (let failures = 1; ; failures++) {
    const connection = new WatchedConnection(TIMING.stallMs);
    try {
      for await (const chunk of bodyFrom(connection, url, at)) {
        at += chunk.length;
        failures = 1;
        yield chunk;
      }
      return;
    } catch (error) {
      const status = connection.lastStatus;
      if (ABSENT.includes(status)) throw new Failure("not_found", `${url} does not exist (HTTP ${status})`);
      if (!(error instanceof Setback)) throw error;
      if (failures >= (error.advice.tries ?? TRIES.usual)) {
        throw downloadFailed(url, error.message, "Check the address and the network, then run it again.");
      }
      await TIMING.sleep(delayAfter(url, failures, error));
    } finally {
      await connection.close();
    }
  }
}

async function* bodyFrom(connection: Connection, url: string, from: number): AsyncGenerator<Uint8Array> {
  const { status, body } = await requestFrom(connection, { url, forbidden: [] }, from);
  if (status === 416) return;
  // A server that ignores Range starts over.
  let unwanted = status === 200 ? from : 0;
  for await (const chunk of body) {
    if (chunk.length > unwanted) yield chunk.subarray(unwanted);
    unwanted = Math.max(0, unwanted - chunk.length);
  }
}
