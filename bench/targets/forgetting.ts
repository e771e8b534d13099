import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  against,
  build,
  MAIN,
  medians,
  type Result,
  runNode,
  scratch,
  smallManifest,
  sourceOf,
  withStore,
} from "../harness.ts";

const DAY_MS = 86_400_000;
const PEOPLE = 20;

/** A file a day, each with a reading by every person, so that all of them are written again. */
function dailyLog(days: number): string {
  const folder = join(scratch, `daily-${days}`);
  mkdirSync(folder);
  for (let day = 0; day < days; day++) {
    const lines = Array.from({ length: 2 * PEOPLE }, (_, at) => {
      const [timestamp, event_type] = [
        Date.UTC(2023, 0) + day * DAY_MS + 1000 * at,
        at < PEOPLE ? "open" : "close",
      ];
      return `${JSON.stringify({ user_id: `u_${at % PEOPLE}`, timestamp, event_type, entity_id: `lantern-zh.txt#${1 + (day % 3)}` })}\n`;
    });
    writeFileSync(join(folder, `${day}.jsonl`), lines.join(""));
  }
  return join(folder, "*.jsonl");
}

async function secondsToForget(days: number): Promise<number> {
  const manifest = smallManifest({
    ...sourceOf("app", "reader_events", dailyLog(days)),
    consent: { may_release: true },
  });
  const { wall } = await medians(() =>
    withStore((store) => {
      build(manifest, store);
      return { wall: runNode([MAIN, "forget", "u_3", "--source", "app", "--store", store]).wall };
    }),
  );
  return wall;
}

export async function forgetting(): Promise<Result[]> {
  const [few, many] = [await secondsToForget(100), await secondsToForget(1000)];
  return [against("`forget` a person who is in 1,000 files", many, "100 files", few, 12)];
}
