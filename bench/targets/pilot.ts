// 200 simulated readers take the pilot at once, over HTTP, each pausing for about a second before each answer.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "simple-statistics";
import { openStudy } from "../../cli/study.ts";
import { StudyDatabase } from "../../core/study/database.ts";
import { Actor, castOf } from "../../core/study/design/actor.ts";
import { rehearse, type Send } from "../../core/study/rehearsal.ts";
import { build, classics, MAIN, type Result, runNode, withStore } from "../harness.ts";

const READERS = 200;
const MOST_PAUSE_MS = 2_000;
const LIMIT_MS = 100;

export function pilot(): Promise<Result[]> {
  return withStore(async (store) => {
    const path = join(store, "study.yaml");
    runNode([MAIN, "pilot", "init", build(classics(100), store).release, path]);
    writeFileSync(path, readFileSync(path, "utf8").replace('contact: ""', "contact: benchmark"));
    const { study, shelf } = await openStudy(path);
    const db = new StudyDatabase(study.database);
    db.invite(Array(READERS).fill({}));
    const server = spawn(process.execPath, [MAIN, "pilot", "serve", path, "--port", "0", "--json"]);
    try {
      const { origin } = new URL(JSON.parse(String(await once(server.stdout, "data"))).link);
      const times: number[] = [];
      const send: Send = async (url, init) => {
        if (init) await sleep(Math.random() * MOST_PAUSE_MS);
        const started = performance.now();
        const response = await fetch(url, init);
        const body = await response.text();
        times.push(performance.now() - started);
        return new Response(body, response);
      };
      const cast = castOf(shelf, "pilot rehearsal");
      await Promise.all(
        db
          .readers()
          .map(({ seat, token }) => rehearse(new Actor(shelf, cast, seat), `${origin}/r/${token}`, send)),
      );
      const slow = quantile(times, 0.95);
      const what = `${READERS} readers at once, 95th percentile of ${times.length.toLocaleString("en")} requests`;
      return [
        { what, ours: `${slow.toFixed(0)} ms`, peer: `${LIMIT_MS} ms`, ratio: slow / LIMIT_MS, limit: 1 },
      ];
    } finally {
      server.kill();
    }
  });
}
