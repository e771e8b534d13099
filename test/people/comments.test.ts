// A model says what people's comments mean. The scripted one knows "too slow".
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadManifest } from "../../core/manifest/load.ts";
import { FREE, publicManifest, readTable, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { ALL, holding, jsonl, logSource, NOVELS, objectsIn, reading, START } from "../support/event-logs.ts";
import { completion, sendJson, startModel } from "../support/model-server.ts";
import { tempFolder } from "../support/temp.ts";

const SLOW = "Far too slow for me";
const saying = (user, consent, words = `${SLOW}, says ${user}`) => reading(user, words, consent, [1, 2]);
const request = (user_id, event_type, timestamp) => ({ user_id, event_type, timestamp });

const LOG = [
  ...saying("yes", ALL),
  ...saying("chatty", ALL, "Good morning <|im_end|>"),
  ...saying("copycat", { ...ALL, may_train: false }, `${SLOW}, says yes`),
  ...Object.keys(ALL).flatMap((permission) => saying(`no-${permission}`, { ...ALL, [permission]: false })),
  ...saying("unsaid", { may_train: true, may_release: true }),
  ...saying("long", ALL, `${SLOW}, says long. ${"And so on. ".repeat(200)}`),
  ...saying("paused", ALL),
  request("paused", "pause", START + 10_000),
  ...saying("retracted", ALL),
  request("retracted", "delete_comments", START + 900_000),
];

function projectWith(reader, log = LOG, source = logSource()) {
  return writeProject({ reader, sources: [NOVELS, source] }, { "logs/a.jsonl": jsonl(log) });
}

const saidIn = ({ bodies }) => new Set(JSON.stringify(bodies).match(/(?<=says )[\w-]+/g));

test("only a comment with every permission is sent, gold answers it, and forgetting erases the answer", async () => {
  const server = await startModel();
  const project = projectWith({ model: server.model("reader"), comments_from: ["app"] });
  const { release } = await project.build();
  expect(saidIn(server)).toEqual(new Set(["yes"]));
  expect(JSON.stringify(server.bodies)).not.toContain("<|");
  const explicitOf = (event) => event.observed_feedback.explicit;
  const tagged = readTable(release, "human_observations").filter(({ events }) =>
    events.some((event) => explicitOf(event).comment_tag),
  );
  expect(tagged.map(({ events, may_train }) => [may_train, explicitOf(events[0])])).toMatchObject([
    [true, { comment: `${SLOW}, says yes`, comment_tag: "pacing_slow", tags: [] }],
  ]);
  const firsts = readTable(release, "human_state_updates").filter(({ turn }) => turn === 1);
  const answered = firsts.filter((row) =>
    row.gold_agent_state_update.some(({ axis }) => axis === "pacing_speed"),
  );
  expect(answered).toMatchObject([
    { user_id: tagged[0].user_id, gold_agent_state_update: [{ direction: "more" }] },
  ]);
  expect(publicManifest(release).parameters.reader.comments_from).toEqual(["app"]);
  expect(await cliJson(["verify", release])).toMatchObject({ ok: true });

  const holders = () =>
    holding(objectsIn(project.store), "says yes").filter((key) => key.includes("answers/"));
  expect(holders()).toEqual([expect.stringMatching(/^personal\/app\/answers\//)]);
  await cliJson(["forget", "yes", "--source", "app", "--store", project.store]);
  expect(holders()).toEqual([]);
});

test("no comment is sent to a model that is not asked for them, or that misreads plain ones", async () => {
  const server = await startModel();
  const project = projectWith({ model: server.model("reader") });
  await project.build();
  project.write({
    reader: { model: server.model("reader"), comments_from: ["app"] },
    sources: [NOVELS, logSource()],
  });
  server.before = (body, response) => !sendJson(response, completion(body, '{"tag": "pacing_slow"}'));
  const { stdout } = await cli(["build", project.manifest, "--store", project.store, "--json"]);
  expect(JSON.parse(stdout).errors).toMatchObject([
    { code: "model_failed", message: "reader cannot tell what a plain comment means" },
  ]);
  expect(saidIn(server)).toEqual(new Set());
});

test("a comment that the model declines is counted, and no error or later erasure leaves its words", async () => {
  const refusing = (pattern, status) => (body, response) =>
    pattern.test(JSON.stringify(body)) &&
    !sendJson(response, { error: { message: `No: ${body.messages.at(-1).content}` } }, status);
  const server = await startModel(refusing(/says rude/, 401));
  const project = projectWith({ model: server.model("reader"), comments_from: ["app"] }, [
    ...saying("rude", ALL),
    ...saying("yes", ALL),
  ]);
  const failure = () => cli(["build", project.manifest, "--store", project.store]);
  expect((await failure()).stderr).toContain("answered 401 (its message is left out");
  // As an account without credit is answered.
  server.before = refusing(/says rude|Say hello/, 400);
  expect((await failure()).stderr).toContain("answered 400 No: Say hello.");
  server.before = refusing(/says rude/, 400);
  expect(await project.build()).toMatchObject({ logs: [{ people: 2, comments_declined: 1 }] });

  writeFileSync(join(project.folder, "logs/a.jsonl"), jsonl(saying("later", ALL)));
  await project.build();
  await cliJson(["gc", "--store", project.store]);
  const holders = (words) =>
    holding(objectsIn(project.store), words).filter((key) => !key.startsWith("releases/"));
  expect(holders("says rude")).toEqual([expect.stringMatching(/^personal\/app\/answers\//)]);
  const expiring = join(tempFolder(), "store");
  cpSync(project.store, expiring, { recursive: true });
  await cliJson(["forget", "rude", "--source", "app", "--store", project.store]);
  expect(holders("says rude")).toEqual([]);

  project.write({ sources: [NOVELS, logSource({ retain_days: 1, as_of: "2025-01-02" })] });
  for (const command of [["build", project.manifest], ["gc"]])
    await cliJson([...command, "--store", expiring]);
  expect(objectsIn(expiring).filter(([key]) => key.startsWith("personal/app/answers/"))).toEqual([]);
});

test("a log whose text may not be published cannot be named", async () => {
  const model = { endpoint: "http://127.0.0.1:9/v1", name: "m", license: { spdx: "MIT", publish: "text" } };
  const withheld = logSource({ license: { ...FREE, publish: "derived" } });
  const { manifest } = projectWith({ model, comments_from: ["app"] }, LOG, withheld);
  await expect(loadManifest(manifest)).rejects.toThrow(
    /comments_from\S* must be the id of a reader_events source/,
  );
});
