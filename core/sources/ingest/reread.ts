import { type RecordSink, readRecords } from "../../io/formats/records.ts";
import type { Store } from "../../io/store/store.ts";
import type { ParseInput } from "../parsed.ts";
import { blocksOfPart } from "./parts.ts";

/** Goes over a part that has been parsed. Its bad records were counted and quarantined then, and are passed over now. */
export async function rereadPart(
  store: Store,
  { part, layout }: ParseInput,
  sink: RecordSink,
): Promise<void> {
  for await (const block of blocksOfPart(store, part, layout)) {
    for (const _ of readRecords(block, layout, sink));
  }
}
