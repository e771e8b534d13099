import { resolve } from "node:path";
import * as z from "zod";
import { Failure } from "../../errors.ts";
import { FolderStore } from "./folder.ts";
import type { Store } from "./store.ts";

const S3Location = z.object({
  buckets: z.object({ raw: z.string(), work: z.string(), releases: z.string(), personal: z.string() }),
  /** Empty, or ends in "/". */
  prefix: z.string(),
});
export type S3Location = z.infer<typeof S3Location>;

export const Location = z.union([z.object({ folder: z.string() }), S3Location]);
export type Location = z.infer<typeof Location>;

/** Holds a `Location` as JSON. Handlers take their store from here, never from a state's input. */
export const LOCATION_VARIABLE = "NOVEL_FEEDBACK_LOCATION";

/** Reads `DIR` or `s3://BUCKET/PREFIX`. */
export function parseLocation(address: string): Location {
  const s3 = /^s3:\/\/([^/]+)\/*(.*?)\/*$/.exec(address);
  if (s3) {
    const [, bucket, prefix] = s3;
    return {
      buckets: { raw: bucket, work: bucket, releases: bucket, personal: bucket },
      prefix: prefix && `${prefix}/`,
    };
  }
  if (address === "" || /^(s3:|[a-z][a-z0-9+.-]*:\/\/)/i.test(address)) {
    throw new Failure("bad_call", `"${address}" is not a store`, {
      hint: "Give a folder or s3://BUCKET/PREFIX.",
    });
  }
  return { folder: resolve(address) };
}

export async function openStore(location: Location): Promise<Store> {
  if ("folder" in location) return new FolderStore(location.folder);
  // The SDK is slow to load, and a build in a folder never needs it.
  const { S3Store } = await import("./s3.ts");
  return new S3Store(location);
}
