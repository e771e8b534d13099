// A log's events are dealt out by person. The label stage takes one share of every part, and so has whole people.
import type { Output } from "../../../schemas/common.ts";
import type { LogEvent } from "../../../schemas/personal.ts";
import { sha256 } from "../../digest.ts";
import { MIB } from "../../io/formats/limits.ts";
import { collect, inParallel, jsonLines } from "../../io/store/objects.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import type { MergeFile, RecordKind, Shape } from "../kind.ts";
import type { MergeResult } from "../parsed.ts";
import { eventReader } from "./event.ts";
import { lineOf } from "./lines.ts";
import type { LogFile, Slice } from "./shares.ts";

const events: Shape = {
  name: "events",
  needs: ["user_id", "timestamp", "event_type"],
  confidential: true,
  open({ file, deal: { shares, salt } = { shares: 1, salt: 0 } }, workspace) {
    const eventOf = eventReader(file.settings);
    const fresh: string[] = Array(shares).fill("");
    const dealt: Buffer[][] = fresh.map(() => []);
    async function flush(): Promise<void> {
      for (const [share, text] of fresh.entries()) if (text !== "") dealt[share].push(Buffer.from(text));
      fresh.fill("");
    }
    function take(event: LogEvent, line: number): void {
      fresh[hashOf(event.user, salt) % shares] += lineOf(event, line);
    }
    return {
      add: (fields, where) => take(eventOf(fields), where().line),
      flush,
      async finish() {
        await flush();
        return { partial: await saveShares(dealt, workspace) };
      },
    };
  },
};

export default {
  yields: ["human_observations", "human_state_updates"],
  bytesASecond: 20e6,
  shapes: [events],
  partBytes: 64 * MIB,
  shareBytes: 64 * MIB,
  partials: { merge },
} satisfies RecordKind;

/** FNV-1a, from a seed, with its high bits folded into the low ones. */
function hashOf(text: string, seed: number): number {
  let hash = seed | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 15)) >>> 0;
}

/** One object holds the shares end to end. The partial lists the range of each. */
async function saveShares(dealt: Buffer[][], workspace: Workspace): Promise<Output> {
  const sink = workspace.open("events.tsv");
  const ranges: Pick<Slice, "start" | "end" | "sha256">[] = [];
  for (const pieces of dealt) {
    const [bytes, start] = [Buffer.concat(pieces.splice(0)), ranges.at(-1)?.end ?? 0];
    ranges.push({ start, end: start + bytes.length, sha256: sha256(bytes) });
    await sink.write(bytes);
  }
  const { key } = await sink.close();
  return workspace.save("shares.json", JSON.stringify(ranges.map((range) => ({ key, ...range }))));
}

async function merge(files: MergeFile[], workspace: Workspace): Promise<MergeResult> {
  const partials = files.flatMap(({ partials }, file) => partials.map(({ key }) => ({ key, file })));
  const parts = await inParallel(partials, async ({ key, file }): Promise<Slice[]> => {
    const slices: Omit<Slice, "file">[] = JSON.parse((await collect(workspace.store.read(key))).toString());
    return slices.map((slice) => ({ ...slice, file }));
  });
  const shares = await inParallel(parts[0], (_, share) => {
    const slices = parts.map((part) => part[share]).filter(({ start, end }) => start < end);
    return workspace.save(`share-${share}.json`, JSON.stringify(slices));
  });
  const names = files.map(({ name, sha256 }): LogFile => ({ name, sha256 }));
  return { merged: await workspace.save("files.jsonl", jsonLines(names)), notes: [], shares };
}
