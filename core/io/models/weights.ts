// A model's GGUF file on this machine, checked against its pin.
import { isAbsolute } from "node:path";
import type { ModelFile } from "../../../schemas/writing.ts";
import { type Measure, measure } from "../../digest.ts";
import { codeOf, Failure, messageOf } from "../../errors.ts";
import { fetchRaw } from "../download/fetch-raw.ts";
import { readLocal } from "../mirror.ts";
import { keys } from "../store/layout.ts";
import type { Store } from "../store/store.ts";

/** The file as it is now. */
export async function pinned(path: string): Promise<Measure & { path: string }> {
  const found = await measure(readLocal(path)).catch((error: unknown) => {
    if (!codeOf(error)) throw error;
    throw new Failure("not_found", `cannot read the model's file: ${messageOf(error)}`, {
      hint: "docs/writing.md says how to get one. Only a local build can run it.",
    });
  });
  return { ...found, path };
}

export async function weightsOf(file: ModelFile, downloads: Store | undefined): Promise<string> {
  const { path, ...found } = await pinned(file.path ?? (await download(file, downloads)));
  if (found.sha256 === file.sha256 && found.bytes === (file.bytes ?? found.bytes)) return path;
  throw new Failure("checksum_mismatch", `${path} is not the pinned file`, {
    hint: `If it is the model that you mean, pin it with \`sha256: ${found.sha256}\` and \`bytes: ${found.bytes}\`.`,
  });
}

async function download(file: ModelFile, store: Store | undefined): Promise<string> {
  const path = store?.address(keys.raw(file.sha256));
  if (!store || !path || !isAbsolute(path)) {
    throw new Failure("bad_call", "a model's file can be downloaded only into a store on this machine", {
      hint: "Build locally, or give the model an `endpoint`, or its file a `path`.",
    });
  }
  await fetchRaw(store, { ...file, forbidden: [] }, () => Number.POSITIVE_INFINITY);
  return path;
}
