import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "vitest";
import { readTable, source, writeProject } from "../support/builds.ts";
import { ALL, eventsOf, expectSameAsSimulated, logSource, scattered } from "../support/event-logs.ts";
import { SWEEP } from "../support/sweeps.ts";

// In CI, people/logs.test.ts shows this with 40 readers.
test.runIf(SWEEP)(
  "2,000 simulated readers come back from five shuffled files with the same observations and gold",
  {
    timeout: 300_000,
  },
  async () => {
    const novels = source(
      "novels",
      ["moby-dick.txt", "lantern-zh.txt"].map((name) => ({ path: resolve("manifests/sample", name) })),
    );
    const project = writeProject({ sources: [novels], simulation: { trajectories: 2000, max_turns: 12 } });
    const events = readTable((await project.build()).release, "observations").flatMap(eventsOf);
    mkdirSync(join(project.folder, "logs"));
    for (const [n, text] of scattered(events).entries())
      writeFileSync(join(project.folder, `logs/${n}.jsonl`), text);
    project.write({
      sources: [novels, logSource({ consent: ALL, always_logged: ["like", "favorite", "skip", "reread"] })],
    });
    expectSameAsSimulated((await project.build()).release);
  },
);
