// A seeded event log: many people's readings, interleaved, with 2% of the lines written twice.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { seeded } from "./inputs.ts";

const STEPS = ["open", "scroll", "rating", "close"];
const CHAPTERS = 25;
const REPEATED = 0.02;
const BATCH = 5000;

/** `ofOne` of the events are a single person's. */
export async function writeEvents(path: string, file: string, events: number, ofOne = 0): Promise<void> {
  const random = seeded(events);
  const steps = new Int32Array(Math.ceil((events - ofOne) / (STEPS.length * CHAPTERS)) + 1);
  let line = "";
  function next(at: number): string {
    if (line !== "" && random() < REPEATED) return line;
    const person = random() < ofOne / events ? 0 : 1 + Math.floor(random() * (steps.length - 1));
    const step = steps[person]++;
    const [event_type, chapter] = [STEPS[step % STEPS.length], 1 + (Math.floor(step / STEPS.length) % 100)];
    const value =
      event_type === "rating" ? 1 + Math.floor(5 * random()) : event_type === "scroll" ? 0.95 : undefined;
    const [timestamp, metadata] = [1_736_910_000_000 + 50 * at, { session_id: `s_${person}`, value }];
    const entity_id = `${file}#${chapter}`;
    line = `${JSON.stringify({ user_id: `u_${person}`, agent_id: "writer-a", timestamp, event_type, entity_id, content: "", metadata })}\n`;
    return line;
  }
  function* batches(): Generator<string> {
    for (let at = 0; at < events; at += BATCH)
      yield Array.from({ length: BATCH }, (_, i) => next(at + i)).join("");
  }
  await pipeline(batches(), createWriteStream(path));
}
