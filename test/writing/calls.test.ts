// A real client and a folder store, against a loopback server that misbehaves.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { messagesOf, sampled } from "../../core/agents/writing/prompts.ts";
import { proseIn } from "../../core/agents/writing/prose.ts";
import { together } from "../../core/agents/writing/together.ts";
import { Budget } from "../../core/io/models/budget.ts";
import { Caller, OutOfTime } from "../../core/io/models/caller.ts";
import { Recorder } from "../../core/io/models/recorder.ts";
import { FolderStore } from "../../core/io/store/folder.ts";
import { filesUnder } from "../support/builds.ts";
import { completion, sendJson, startModel } from "../support/model-server.ts";
import { tempFolder } from "../support/temp.ts";

afterEach(() => vi.unstubAllEnvs());

function open(
  source,
  { folder = tempFolder(), limit = 1e6, concurrency = 4, timeLeft = () => 900_000 } = {},
) {
  const recorder = new Recorder(new FolderStore(folder), new Budget(limit));
  recorder.caller = new Caller(recorder.budget, concurrency, timeLeft, { wait: async () => {} });
  const model = recorder.model(source);
  const ask = (n = 0) => model.ask(sampled(messagesOf("Write.", `Story ${n}`), 40, n), proseIn);
  const paths = () => filesUnder(join(folder, "raw")).map((path) => join(folder, "raw", path));
  const records = () => paths().map((path) => JSON.parse(readFileSync(path, "utf8")));
  return { folder, recorder, model, ask, paths, records };
}

const WAIT = { timeout: 60_000, interval: 5 };
const JSON_TYPE = { "content-type": "application/json" };
const answering = (content, more) => (body, response) => sendJson(response, completion(body, content, more));

/** How it goes wrong, and whether another draw is due rather than the same again. */
const FAULTS = {
  "a 500": [(_, response) => sendJson(response, { error: { message: "oops" } }, 500), false],
  "a cut body": [
    (_, response) =>
      response
        .writeHead(200, { ...JSON_TYPE, "content-length": 500 })
        .write('{"choices":[', () => response.destroy()),
    false,
  ],
  "a closed socket": [(_, response) => response.destroy(), false],
  "invalid JSON": [(_, response) => response.writeHead(200, JSON_TYPE).end("{not json"), false],
  "a web page": [(_, response) => response.writeHead(200).end("<html>Sign in</html>"), false],
  "no choices": [(_, response) => sendJson(response, { choices: [] }), false],
  "an answer that never finished": [
    answering("Then Mara ran to the old harbour.", { finish_reason: null }),
    false,
  ],
  "an empty answer": [answering(" \n"), true],
  "a null answer": [answering("", { message: { content: null } }), true],
  "an answer cut off at once": [answering("Then Ma", { finish_reason: "length" }), true],
  "a refusal": [answering("", { message: { content: null, refusal: "No." } }), true],
  "a filtered answer": [
    answering("Then Mara ran to the old harbour.", { finish_reason: "content_filter" }),
    true,
  ],
  "a refusal in words": [answering("I'm sorry, but I cannot write that story."), true],
};

test.concurrent.each(Object.keys(FAULTS))("after %s, only the good answer is recorded", async (name) => {
  const [fault, redraws] = FAULTS[name];
  const server = await startModel((body, response, n) => n === 0 && (fault(body, response) ?? true));
  const { folder, ask, records } = open(server.model("m"));
  const answered = await ask();
  expect(answered.value).toMatch(/^Then Mara saw \w/);
  expect(server.bodies.map(({ seed }) => seed - server.bodies[0].seed)).toEqual([0, Number(redraws)]);
  expect(records()).toMatchObject([{ redraws: Number(redraws), answer: { text: answered.value } }]);
  expect(await open(server.model("m"), { folder }).ask()).toEqual(answered);
  expect(server.bodies).toHaveLength(2);
});

test("a 429's Retry-After holds back every request to that model", async () => {
  const times = [];
  const server = await startModel((_, response, n) => {
    times.push(Date.now());
    if (n > 0) return false;
    sendJson(response, {}, 429, { "retry-after": "1" });
    return true;
  });
  const { ask, records, recorder } = open(server.model("m"), { concurrency: 2 });
  const release = vi.spyOn(recorder.budget, "release");
  const first = ask(0);
  // The refused try has given its tokens back, so the refusal has been read.
  await vi.waitUntil(() => release.mock.calls.length > 0, WAIT);
  await Promise.all([first, together([1, 2, 3], ask)]);
  expect(records()).toHaveLength(4);
  expect(Math.min(...times.slice(1)) - times[0]).toBeGreaterThanOrEqual(990);
});

test.each([
  [400, {}, /it answered 400 no such model/],
  [302, { location: "/elsewhere" }, /it answered 302/],
  [429, { "retry-after": "3600" }, /asks for a wait of 3600 s/],
])("a %i that no retry can mend fails at once", async (status, headers, message) => {
  const server = await startModel(
    (_, response) => !sendJson(response, { error: { message: "no such model" } }, status, headers),
  );
  await expect(open(server.model("m")).ask()).rejects.toMatchObject({
    code: "model_failed",
    message: expect.stringMatching(message),
  });
  expect(server.requests).toHaveLength(1);
});

test("a request that is always declined fails the work, and what was in flight is kept", async () => {
  const server = await startModel(async (body, response) => {
    if (body.messages[1].content === "Story 0")
      return !answering("As an AI, I will not do that.")(body, response);
    await vi.waitUntil(() => recorder.caller.wasted === 6 * 70, WAIT);
  });
  const { ask, records, recorder } = open(server.model("m"), { concurrency: 2 });
  // The calls queue in the order in which their look-ups in the store end, so the third is asked for later.
  const inTurn = async (n) => {
    if (n === 2)
      await vi.waitUntil(
        () =>
          server.bodies.some(({ messages }) => messages[1].content === "Story 1") &&
          recorder.caller.wasted > 0,
        WAIT,
      );
    return ask(n);
  };
  await expect(together([0, 1, 2], inTurn)).rejects.toThrow("it declined (the last of 6 tries)");
  expect(records().map(({ request }) => request.messages[1].content)).toEqual(["Story 1"]);
  expect(recorder.budget.spent).toBe(7 * 70);
});

test("the budget holds when every one of many requests at once costs the most that it can", async () => {
  let [billed, flying, most] = [0, 0, 0];
  const server = await startModel(async (body, response) => {
    const usage = {
      prompt_tokens: Buffer.byteLength(JSON.stringify(body.messages)),
      completion_tokens: body.max_tokens,
    };
    billed += usage.prompt_tokens + usage.completion_tokens;
    most = Math.max(most, ++flying);
    await vi.waitUntil(() => most > 4, WAIT);
    flying--;
    return !sendJson(response, { ...completion(body), usage });
  });
  const { ask } = open(server.model("m"), { limit: 3000, concurrency: 16 });
  await expect(together([...Array(50).keys()], ask)).rejects.toMatchObject({ code: "limit_exceeded" });
  expect(billed).toBeLessThanOrEqual(3000);
  expect(billed).toBeGreaterThan(2700);
  expect(most).toBeGreaterThan(4);
});

test("nothing is begun that could outlast the function", async () => {
  const server = await startModel();
  const { ask, records } = open(server.model("m"), {
    concurrency: 1,
    timeLeft: () => 900_000 - 300_000 * server.bodies.length,
  });
  await expect(together([0, 1, 2], ask)).rejects.toBeInstanceOf(OutOfTime);
  expect(records()).toHaveLength(2);
});

test("a key that the server repeats reaches no message and no record, and OpenAI's own goes nowhere", async () => {
  const key = "sk-planted-0123456789";
  for (const name of ["API_KEY", "ORG_ID", "PROJECT_ID", "ADMIN_KEY"])
    vi.stubEnv(`OPENAI_${name}`, "meant-for-openai");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-secret: meant-for-openai");
  vi.stubEnv("WRITER_KEY", `${key}\n`);
  const server = await startModel((body, response, n) => {
    if (n === 0) answering(`Then Mara found the key ${key} there.`)(body, response);
    if (n === 2) sendJson(response, { error: { message: `bad key ${key}` } }, 401);
    return n === 0 || n === 2;
  });
  const { ask, records } = open(server.model("m", { api_key_env: "WRITER_KEY" }));
  await ask();
  await expect(ask(1)).rejects.toThrow("401 bad key (the key)");
  await open(server.model("m")).ask();
  expect(JSON.stringify(records())).not.toContain(key);
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${key}`);
  expect(JSON.stringify(server.requests)).not.toContain("meant-for-openai");
  await expect(open(server.model("m", { api_key_env: "UNSET_KEY" })).ask()).rejects.toThrow(
    "UNSET_KEY is not set",
  );
});

test("a record that has changed is refused, and one that later code cannot use is kept and drawn again", async () => {
  const server = await startModel();
  const { folder, ask, paths } = open(server.model("m"));
  const { value } = await ask();
  const [path] = paths();
  const stricter = ({ text }) => (text === value ? undefined : text);
  const again = await open(server.model("m"), { folder }).model.ask(
    sampled(messagesOf("Write.", "Story 0"), 40, 0),
    stricter,
  );
  expect(again.value).not.toBe(value);
  expect(paths()).toHaveLength(2);
  writeFileSync(path, readFileSync(path, "utf8").replace("Mara", "Mary"));
  await expect(open(server.model("m"), { folder }).ask()).rejects.toMatchObject({ code: "damaged" });
});

test("a server without /tokenize says which level to leave out", async () => {
  const server = await startModel((_, response) => !sendJson(response, {}, 404));
  await expect(open(server.model("m")).model.tokenize(" ran")).rejects.toMatchObject({
    problems: [{ hint: "Leave `token` out of `writing.levels`." }],
  });
});
