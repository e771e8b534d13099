import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { traceId } from "../../core/audit/trace.ts";
import { FolderStore } from "../../core/io/store/folder.ts";
import { learnableRows } from "../../core/personal/learnable.ts";
import { openRelease } from "../../core/release/read/open.ts";
import { worldOf } from "../../core/release/read/world.ts";
import { FREE, filesUnder, publicManifest, readTable, source, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import {
  ALL,
  eventsOf,
  expectSameAsSimulated,
  holding,
  jsonl,
  logSource,
  NOVELS,
  objectsIn,
  reading,
  scattered,
} from "../support/event-logs.ts";
import { realText } from "../text/craft/books.ts";

it("gives back simulated readers from their shuffled log, and the tools take those rows", async () => {
  const project = writeProject({ simulation: { trajectories: 40 } }, { "novels/a.txt": realText(0, 12) });
  const events = readTable((await project.build()).release, "observations").flatMap(eventsOf);
  mkdirSync(join(project.folder, "logs"));
  for (const [n, text] of scattered(events).entries())
    writeFileSync(join(project.folder, `logs/${n}.jsonl`), text);
  project.write({
    sources: [NOVELS, logSource({ consent: ALL, always_logged: ["like", "favorite", "skip", "reread"] })],
  });
  const { release, logs, tasks } = await project.build();
  expect(logs).toMatchObject([
    { people: 40, readings_released: 40, events_repeated: Math.ceil((events.length - 7) / 50) },
  ]);
  expect(tasks.simulate.run).toBe(0);
  expectSameAsSimulated(release);

  expect(await cliJson(["verify", release, "--raw"])).toMatchObject({ ok: true });
  for (const [table, id] of [
    ["human_observations", "trajectory_id"],
    ["human_state_updates", "example_id"],
  ]) {
    const [row] = readTable(release, table);
    const [{ novel, origins }] = await traceId(await openRelease(release), row[id]);
    expect([novel.novel_id, origins.map(({ source_id }) => source_id).sort()]).toEqual([
      row.novel_id,
      ["app", NOVELS.id],
    ]);
  }
  const gold = readTable(release, "human_state_updates").map((row) => ({
    example_id: row.example_id,
    updates: row.gold_agent_state_update,
  }));
  writeFileSync(join(project.folder, "p.jsonl"), jsonl(gold));
  expect(await cliJson(["score", release, join(project.folder, "p.jsonl")])).toMatchObject({
    table: "human_state_updates",
    exact: { accuracy: 1 },
  });
});

it("takes each permission alone, from the event before the source, and keeps all else under personal/", async () => {
  const permissions = {
    none: {},
    train: { may_train: true },
    release: { may_release: true },
    text: { may_release_text: true },
    all: ALL,
  };
  const people = Object.entries(permissions).flatMap(([name, metadata], n) =>
    reading(`user-${name}`, `phrase-${name}`, metadata, [n + 1]),
  );
  const bad = [
    { ...people[0], timestamp: "phrase-unknown" },
    { ...people[0], entity_id: "phrase-lost.txt#1" },
  ];
  const other = [
    ...reading("user-yes", "phrase-yes", {}, [6]),
    ...reading("user-no", "phrase-no", { may_release: false }, [1]),
  ];
  const sources = [
    NOVELS,
    logSource({}, "logs/a.jsonl"),
    logSource({ id: "other", consent: ALL, license: { ...FREE, publish: "derived" } }, "logs/b.jsonl"),
  ];
  const project = writeProject(
    { sources, max_quarantined: 0.2 },
    { "logs/a.jsonl": `${jsonl([...people, ...bad])}{"phrase-cut`, "logs/b.jsonl": jsonl(other) },
  );
  const { release } = await project.build();

  const summary = ({ source_id, may_train, events: [{ chapter_index, observed_feedback }] }) => [
    chapter_index,
    source_id,
    may_train,
    observed_feedback.explicit.comment,
  ];
  expect(readTable(release, "human_observations").map(summary).sort()).toEqual([
    [3, "app", false, null],
    [5, "app", true, "phrase-all"],
    [6, "other", true, null],
  ]);
  expect(
    readTable(release, "human_state_updates")
      .map(({ history }) => history[0].chapter_index)
      .sort(),
  ).toEqual([5, 6]);
  const opened = await openRelease(release);
  const learnable = [];
  for await (const row of learnableRows(
    new FolderStore(project.store),
    opened.manifest.sources[1],
    await worldOf(opened),
  ))
    learnable.push(summary(row)[0]);
  expect(learnable.sort()).toEqual([2, 5]);

  const outside = objectsIn(project.store).filter(([key]) => !key.startsWith("personal/"));
  for (const text of [
    "user-",
    "phrase-no",
    "phrase-t",
    "phrase-r",
    "phrase-y",
    "phrase-u",
    "phrase-l",
    "phrase-c",
  ])
    expect(holding(outside, text), text).toEqual([]);
  const [file] = publicManifest(release).sources[1].files;
  expect(file).toMatchObject({ records_kept: people.length, records_quarantined: 3 });
  const quarantine = objectsIn(join(project.store, "personal/app/quarantine")).flatMap(([, bytes]) =>
    String(bytes).trim().split("\n"),
  );
  expect(quarantine.map((text) => JSON.parse(text).line - people.length).sort()).toEqual([1, 2, 3]);
  expect(holding(objectsIn(join(project.store, "personal/app/quarantine")), "phrase")).toEqual([]);
});

it("gives the same rows in another store from a spreadsheet's CSV, with a shared key that neither holds", async () => {
  const events = [...reading("甲", '太好了, "really"\n=1+1'), ...reading("17", "fine")];
  const words = { open: "点击", close: "Close", comment: " COMMENT", rating: "Rating" };
  const table = events.map(({ user_id, timestamp, event_type, entity_id, content, metadata }) => ({
    "User ID": user_id,
    Timestamp: new Date(timestamp + 8 * 3_600_000).toISOString().slice(0, 19).replace("T", " "),
    "Event Type": words[event_type],
    entity_id,
    content,
    "metadata.value": metadata.value ?? "",
  }));
  const terms = { consent: ALL, pseudonym_key_env: "LOG_KEY" };
  const env = { LOG_KEY: "a shared secret" };
  const projects = [
    writeProject({ sources: [NOVELS, logSource(terms)] }, { "logs/a.json": JSON.stringify(events, null, 2) }),
    writeProject(
      { sources: [NOVELS, logSource({ ...terms, timezone: "+08:00", event_types: { 点击: "open" } })] },
      { "logs/a.csv.gz": gzipSync(`Our export\r\n\r\n${Papa.unparse(table, { delimiter: ";" })}`) },
    ),
  ];
  const [a, b] = await Promise.all(
    projects.map(({ manifest, store }) => cliJson(["build", manifest, "--store", store], { env })),
  );
  expect([b.content_digest, b.logs[0].readings_released]).toEqual([a.content_digest, 2]);
  expect(holding(objectsIn(projects[0].store), env.LOG_KEY)).toEqual([]);
  expect((await cli(["build", projects[0].manifest, "--store", projects[0].store])).stderr).toContain(
    "LOG_KEY is not set",
  );
});

it("releases and learns nothing from one person's ratings without consent, and keeps granted files out of raw/", async () => {
  const sources = [
    source("novels", [{ path: "novels/a.txt" }], { access: "granted", agreement: "DTA 7" }),
    source("mine", [{ path: "mine.csv" }], { kind: "goodreads", personal: true }),
  ];
  const project = writeProject(
    { sources },
    { "mine.csv": `Book Id,My Rating\n${[...Array(30).keys()].map((n) => `${n + 1},1\n`).join("")}` },
  );
  const { release } = await project.build();
  expect(readTable(release, "rating_priors")).toEqual([]);
  expect(readFileSync(join(release, "calibration.json"), "utf8")).not.toContain("mine");
  expect(filesUnder(project.store).filter((key) => /^(raw|processed)\//.test(key))).toEqual([]);

  expect((await cli(["forget", "7", "--source", "mine", "--store", project.store])).stderr).toContain(
    "has a user_id",
  );
  const forgotten = await cliJson(["forget", "--everyone", "--source", "novels", "--store", project.store]);
  expect(forgotten.releases).toMatchObject([{ release: "tiny@1.0.0" }]);
  expect(
    holding(objectsIn(project.store), "harbour guild").filter((key) => !key.startsWith("releases/")),
  ).toEqual([]);
  expect((await cli(["build", project.manifest, "--store", project.store])).stderr).toContain(
    "was forgotten",
  );
});

it("refuses terms that would do nothing, and a log by URL", async () => {
  const log = logSource({
    retain_days: 30,
    files: [{ url: "https://example.org/a", sha256: "a".repeat(64) }],
  });
  const project = writeProject({ sources: [{ ...NOVELS, consent: ALL, as_of: "2025-01-01" }, log] });
  const { status, stderr } = await cli(["build", project.manifest, "--store", project.store]);
  expect(stderr).toMatch(
    /needs `personal: true`[\s\S]*only for the kind reader_events[\s\S]*path files only[\s\S]*needs `as_of`/,
  );
  expect(status).toBe(2);
});
