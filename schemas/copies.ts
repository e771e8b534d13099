// What `pull` and `sign` may add to a copy of a release. None of it is in a release itself.
import * as z from "zod";
import { Sha256, Split } from "./common.ts";

export const PARTIAL_FILE = "PARTIAL.json";
/** The `datasets` library reads this over the card's own settings, so README.md can stay as it was released. */
export const CARD_OVERRIDE_FILE = ".huggingface.yaml";
export const SIGNATURES_FOLDER = "signatures/";
/** Unfinished files. It is there only while a pull is unfinished. */
export const PULLING_FOLDER = ".pulling/";

/** The splits of each table that a copy holds. */
export const Selection = z.record(z.string(), z.array(Split));
export type Selection = z.infer<typeof Selection>;

export const PartialMark = z.strictObject({ release_digest: Sha256, tables: Selection });
export type PartialMark = z.infer<typeof PartialMark>;

export const Envelope = z.strictObject({
  payloadType: z.literal("application/vnd.in-toto+json"),
  payload: z.string(),
  signatures: z.array(z.strictObject({ keyid: z.string(), sig: z.string() })).min(1),
});
export type Envelope = z.infer<typeof Envelope>;
