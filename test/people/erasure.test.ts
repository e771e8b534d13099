// People who asked to be left out are, and nobody else is, under the default settings.
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { FolderStore } from "../../core/io/store/folder.ts";
import { learnableRows } from "../../core/personal/learnable.ts";
import { openRelease } from "../../core/release/read/open.ts";
import { worldOf } from "../../core/release/read/world.ts";
import { filesUnder, novelText, readTable, source, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { ALL, holding, jsonl, logSource, NOVELS, objectsIn, reading, START } from "../support/event-logs.ts";
import { tempFolder } from "../support/temp.ts";
import { zipOf } from "../support/zips.ts";

const DAY = 86_400_000;
const UUID = "6F9619FF-8B86-D011-B42D-00C04FC964FF";

const readers = (...users) => users.flatMap((user) => reading(user, `${user} spoke`));
const namesOf = ({ releases }) => releases.map(({ release }) => release);
const speakers = ({ release }) =>
  readTable(release, "human_observations")
    .map(({ events }) => events[0].observed_feedback.explicit.comment.replace(" spoke", ""))
    .sort();

function logProject(events, terms = {}, files = {}) {
  const sources = (more) => [NOVELS, logSource({ consent: ALL, ...terms, ...more })];
  const project = writeProject({ sources: sources() }, { "logs/a.jsonl": jsonl(events), ...files });
  const inStore = (args) => [...args, "--store", project.store];
  return {
    ...project,
    run: (...args) => cliJson(inStore(args)),
    attempt: (...args) => cli(inStore(args)),
    append: (more) =>
      appendFileSync(join(project.folder, "logs/a.jsonl"), typeof more === "string" ? more : jsonl(more)),
    setTerms: (more) => project.write({ sources: sources(more) }),
  };
}

it("withdraws the releases of each person who is erased, and of nobody by a slip", async () => {
  const { build, run, attempt, append, store } = logProject(readers("u_3", "u_4", UUID, "1.100", "1100"));
  await build();
  const copy = join(tempFolder(), "copy");
  await run("pull", "tiny@latest", copy);

  const before = filesUnder(store);
  const slips = [
    await attempt("forget", "--source", "app"),
    await attempt("forget", "u_9", "--source", "app"),
  ];
  expect(slips.map(({ status }) => status)).toEqual([2, 1]);
  expect(filesUnder(store)).toEqual(before);

  const { stdout } = await attempt("forget", "u_3", "--source", "app");
  expect(stdout).toMatch(/withdrawn:\n +tiny@1\.0\.0[\s\S]*rm -r[\s\S]*Hugging Face/);
  const handOuts = [
    ["pull", "tiny@latest", tempFolder()],
    ["export", copy, tempFolder()],
    ["train", "tiny@1.0.0", "--out", tempFolder()],
  ];
  for (const args of handOuts) expect((await attempt(...args)).stderr).toContain("withdrawn");
  expect(holding(objectsIn(join(store, "releases/tiny/withdrawals")), "u_3")).toEqual([]);
  expect((await run("subject", "u_4", "--source", "app")).releases).toMatchObject([{ rows: [{}] }]);
  for (const user of ["u_4", UUID.toLowerCase(), "1100"])
    expect(namesOf(await run("forget", user, "--source", "app"))).toEqual(["tiny@1.0.0"]);

  await run("forget", "barred", "--bar", "--source", "app");
  append(readers("u_9", "barred", UUID.toLowerCase()));
  expect(speakers(await build())).toEqual(["1.100", "u_9"]);
});

it("obeys a delete whatever its time, and names only the releases that drew on the person", async () => {
  const times = [undefined, "2025-01-16", "2025-01-16 10:00:00", "01/02/2025"];
  const leaving = times.map((_, n) => `leaving-${n}`);
  const { build, append, run } = logProject(readers(...leaving, ...Array.from("abcdefghijkl")));
  await build();
  append(times.map((timestamp, n) => ({ user_id: leaving[n], timestamp, event_type: "delete" })));
  const built = await build();
  expect(speakers(built)).toHaveLength(12);
  expect(built.erased).toMatchObject([{ releases: [{ release: "tiny@1.0.0", withdrawn: true }] }]);
  expect(namesOf(await run("subject", leaving[0], "--source", "app"))).toEqual(["tiny@1.0.0"]);
});

it("stops at a request that may mean two things, before anyone is erased", async () => {
  const named = { user_id: "ann", timestamp: START + DAY, event_type: "delete", entity_id: "a.txt#1" };
  const events = [...readers("ann", "bob", "cyd"), { user_id: "bob", event_type: "delete" }];
  const { attempt, build, manifest, folder, store, setTerms } = logProject([]);
  const unclear = [
    [jsonl([{ ...named, event_type: "Account Deleted" }]), "account_deleted: delete_person"],
    ['{"user_id":"ann","event_type":"pause","timesta', "looks like a delete or a pause"],
    [jsonl([{ event_type: "delete" }]), "has no user_id"],
    [jsonl([named]), "delete: delete_person"],
  ];
  for (const [line, advice] of unclear) {
    writeFileSync(join(folder, "logs/a.jsonl"), jsonl(events) + line);
    const { status, stderr } = await attempt("build", manifest);
    expect([status, stderr]).toEqual([1, expect.stringContaining(advice)]);
  }
  expect(filesUnder(store).filter((key) => /tombstones|^releases/.test(key))).toEqual([]);
  setTerms({ event_types: { delete: "delete_comments" } });
  const rows = readTable((await build()).release, "human_observations");
  expect(rows.map(({ events }) => String(events[0].observed_feedback.explicit.comment)).sort()).toEqual([
    "cyd spoke",
    "null",
  ]);
});

it("erases a growing log's earlier copies, and still knows whom their releases hold", async () => {
  const old = reading("old", "said long ago", {}, [1], START - 40 * DAY);
  const { build, append, run, store, setTerms, folder } = logProject(
    [...old, ...readers("ann")],
    {},
    { "logs/gone.jsonl": jsonl(old) },
  );
  const first = await build();
  rmSync(join(folder, "logs/gone.jsonl"));
  append(readers("bob"));
  setTerms({ retain_days: 30, as_of: "2025-01-20" });
  await build();
  await run("gc");
  const kept = objectsIn(join(store, "personal"));
  expect(holding(kept, "said long ago")).toEqual([]);
  expect(holding(kept, "ann spoke").filter((key) => key.includes("/raw/"))).toHaveLength(1);
  append(readers("cyd"));
  await build();
  expect(holding(objectsIn(join(store, "personal")), "said long ago")).toEqual([]);
  expect(await run("verify", first.release, "--raw")).toMatchObject({ ok: true });
  expect(namesOf(await run("forget", "old", "--source", "app"))).toEqual(["tiny@1.0.0"]);
});

it("releases no personal file's name, and takes the readers of an excluded novel for no damage", async () => {
  const onOther = (file) =>
    reading("bob", "bob spoke").map((event) => ({
      ...event,
      entity_id: event.entity_id.replace("a.txt", file),
    }));
  const sources = [
    NOVELS,
    logSource({ consent: ALL }),
    source("mine", [{ path: "zelda-shelf.csv" }], { kind: "goodreads", personal: true, consent: ALL }),
    source("draft", [{ path: "zelda-draft.txt" }], { personal: true, consent: ALL }),
  ];
  const project = writeProject(
    { sources },
    {
      "novels/b.txt": novelText(1),
      "zelda-draft.txt": novelText(2),
      "zelda-shelf.csv": "Book Id,My Rating\n1,4\n",
      "logs/zelda.jsonl": jsonl([...readers("ann"), ...onOther("b.txt"), ...onOther("zelda-draft.txt")]),
      "logs/more.zip": await zipOf({
        "zelda.csv": "An export\nuser_id,timestamp,event_type,entity_id\ncyd,1736910000000,open,a.txt#1\n",
      }),
    },
  );
  const first = await project.build();
  const released = objectsIn(join(project.store, "releases"));
  expect([first.logs[0].readings, holding(released, "zelda"), holding(released, "more.zip")]).toEqual([
    4,
    [],
    [],
  ]);
  expect(await cliJson(["verify", first.release, "--raw"])).toMatchObject({ ok: true });

  const { novel_id } = readTable(first.release, "novels").find(
    ({ source_ref }) => source_ref.file === "b.txt",
  );
  project.write({ exclude: [novel_id] });
  expect(await project.build()).toMatchObject({
    records_quarantined: 0,
    logs: [{ readings: 3, events_excluded: 10 }],
  });
});

it("keeps a pause that a later export has dropped, and keeps who is who", async () => {
  const { build, append, run, attempt, folder, store, manifest, setTerms } = logProject(
    readers("ann", "Pat@example.org"),
  );
  const first = await openRelease((await build()).release);
  append([{ user_id: "pat@example.org", timestamp: START - DAY, event_type: "pause" }]);
  await build();
  const learned = [];
  for await (const row of learnableRows(
    new FolderStore(store),
    first.manifest.sources[1],
    await worldOf(first),
  ))
    learned.push(row);
  expect(learned).toHaveLength(1);

  writeFileSync(join(folder, "logs/a.jsonl"), jsonl(readers("bob", "Pat@example.org")));
  expect(speakers(await build())).toEqual(["bob"]);
  await run("gc");
  expect(await build()).toMatchObject({ unchanged: true });

  await run("forget", "PAT@example.org", "--source", "app");
  expect(holding(objectsIn(join(store, "personal")), "@example.org")).toEqual([]);
  for (const [change, message] of [
    [{ columns: { user_id: "content" } }, "another `columns.user_id`"],
    [{ id: "app2" }, "source app too"],
  ]) {
    setTerms(change);
    expect((await attempt("build", manifest)).stderr).toContain(message);
  }
  append(readers("cy"));
  expect((await attempt("build", manifest)).stderr).toContain("someone who was forgotten in the source app,");
  expect(holding(objectsIn(join(store, "personal")), "@example.org")).toEqual([]);
  writeFileSync(join(folder, "logs/a.jsonl"), jsonl(readers("bob", "cy")));
  expect(speakers(await build())).toEqual(["bob", "cy"]);
});
