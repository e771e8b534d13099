import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { traceId } from "../../core/audit/trace.ts";
import { openRelease } from "../../core/release/read/open.ts";
import { publicManifest, readTable, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { ALL, holding, jsonl, logSource, NOVELS, objectsIn, reading, START } from "../support/event-logs.ts";
import { SWEEP } from "../support/sweeps.ts";
import { expectGone, forgetProject, PHRASE, USER } from "./forgetting.ts";

it("shows a person's data, erases it, and keeps it out of the same file and of a new one", async () => {
  const project = forgetProject();
  const run = (...args) => cliJson([...args, "--source", "app", "--store", project.store]);
  const before = await project.build();
  const subject = await run("subject", USER);
  const [pseudonym] = subject.pseudonyms;
  expect([subject.records.length, subject.releases[0].rows.length]).toEqual([14, 1]);
  expect(JSON.stringify(subject)).not.toContain("says hello");

  const forgotten = await run("forget", USER);
  expect(forgotten).toMatchObject({
    records_erased: 14,
    unreadable_erased: 1,
    releases: [{ release: "tiny@1.0.0", holds: ["rows"] }],
  });
  expectGone(objectsIn(project.store), pseudonym, forgotten);
  const { checks } = JSON.parse((await cli(["verify", before.release, "--raw", "--json"])).stdout);
  expect(checks.filter(({ status }) => status === "fail").map(({ name }) => name)).toEqual(["withdrawal"]);
  expect(checks.find(({ name }) => name === "raw").summary).toContain("rewritten by an erasure: app::file-");
  const [{ origins }] = await traceId(await openRelease(before.release), "app");
  expect(origins[0].files.filter(({ raw }) => !existsSync(join(project.store, raw)))).toEqual([]);

  writeFileSync(
    join(project.folder, "logs/c.jsonl"),
    jsonl(reading(USER, PHRASE, {}, [5], Date.UTC(2025, 6))),
  );
  const after = await project.build();
  for (const table of ["human_observations", "human_state_updates", "observations"])
    expect(readTable(after.release, table)).toEqual(
      readTable(before.release, table).filter(({ user_id }) => user_id !== pseudonym),
    );
  const [was, is] = [before, after].map(({ release }) =>
    publicManifest(release).sources[1].files.find(({ records_quarantined }) => records_quarantined),
  );
  expect(is).toMatchObject({ sha256: was.sha256, stored_sha256: expect.any(String), records_quarantined: 1 });
  const again = await run("forget", USER);
  expect(again.releases).toEqual(forgotten.releases);
  expectGone(objectsIn(project.store), pseudonym, again);
});

it("obeys a delete event, and erases old events at gc without changing a row", async () => {
  const DAY = 86_400_000;
  const events = [
    ...reading("ann", "said long ago", {}, [1], START - 40 * DAY),
    ...reading("ann", "bob says hello", {}, [2]),
    ...reading(USER, PHRASE),
  ];
  const terms = { consent: ALL, retain_days: 30, as_of: "2025-01-20" };
  const project = writeProject({ sources: [NOVELS, logSource(terms)] }, { "logs/a.jsonl": jsonl(events) });
  expect((await project.build()).logs).toMatchObject([{ people: 2, events_expired: 4 }]);

  writeFileSync(
    join(project.folder, "logs/b.jsonl"),
    jsonl([{ user_id: USER, timestamp: START + DAY, event_type: "delete" }]),
  );
  const built = await project.build();
  expect(built.erased).toMatchObject([{ records_erased: 11, releases: [{ release: "tiny@1.0.0" }] }]);
  const [pseudonym] = (await cliJson(["subject", USER, "--source", "app", "--store", project.store]))
    .pseudonyms;
  expectGone(objectsIn(project.store), pseudonym, built.erased[0]);

  expect((await cliJson(["gc", "--store", project.store])).erased).toMatchObject([{ events_expired: 4 }]);
  expect(holding(objectsIn(project.store), "said long ago")).toEqual([]);
  expect((await project.build()).content_digest).toBe(built.content_digest);
});

it("builds on when erasure takes the start of a long file, or all of a source", async () => {
  const blank = "\n".repeat(1_100_000);
  const log = `${jsonl(reading(USER, PHRASE))}${blank}${jsonl(reading("ann", "hello"))}`;
  const project = writeProject({ sources: [NOVELS, logSource({ consent: ALL })] }, { "logs/a.jsonl": log });
  const forget = (user) => cliJson(["forget", user, "--source", "app", "--store", project.store]);
  await project.build();
  await forget(USER);
  expect(readTable((await project.build()).release, "human_observations")).toHaveLength(1);
  await forget("ann");
  const { release } = await project.build();
  expect(publicManifest(release).sources[1].files).toMatchObject([{ records_in: 0 }]);
  expect(await cliJson(["verify", release, "--raw"])).toMatchObject({ ok: true });
});

it.runIf(SWEEP)(
  "splits a large log as it is copied, but not by the bytes of one that is then cleansed",
  async () => {
    const padded = (user) => reading(user, "Hello", { padding: "x".repeat(2000) });
    const people = Array.from({ length: 1600 }, (_, n) => `p${n}`);
    const project = writeProject(
      { sources: [NOVELS, logSource()] },
      { "logs/a.jsonl": jsonl(people.flatMap(padded)) },
    );
    expect(await project.build()).toMatchObject({
      logs: [{ people: 1600 }],
      tasks: { split: { reused: 1 } },
    });
    await cliJson(["forget", "p0", "--source", "app", "--store", project.store]);
    writeFileSync(join(project.folder, "logs/a.jsonl"), jsonl([...people, "j", "k"].flatMap(padded)));
    expect(await project.build()).toMatchObject({ logs: [{ people: 1601 }], tasks: { split: { run: 1 } } });
  },
);
