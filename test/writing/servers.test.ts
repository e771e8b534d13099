// Ways in which real servers are reported to behave. Each is asked for a plan, a draft and a verdict.
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { logitBias } from "../../core/agents/writing/bias.ts";
import { askForDraft } from "../../core/agents/writing/drafts.ts";
import { Manuscript } from "../../core/agents/writing/manuscript.ts";
import { askForBeats, NO_STATE } from "../../core/agents/writing/plan.ts";
import { messagesOf, sampled } from "../../core/agents/writing/prompts.ts";
import { proseIn } from "../../core/agents/writing/prose.ts";
import { digestOf } from "../../core/digest.ts";
import { Budget } from "../../core/io/models/budget.ts";
import { Caller } from "../../core/io/models/caller.ts";
import { Recorder } from "../../core/io/models/recorder.ts";
import { FolderStore } from "../../core/io/store/folder.ts";
import { keys } from "../../core/io/store/layout.ts";
import { writeJson } from "../../core/io/store/objects.ts";
import { coherenceOf } from "../../core/loop/writing/judge.ts";
import { withOwnDigest } from "../../core/own-digest.ts";
import { tryEachKind } from "../../core/stages/write/trial.ts";
import { ModelSource } from "../../schemas/writing.ts";
import { completion, sendJson, startModel } from "../support/model-server.ts";
import { SWEEP } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const STORY = "Mara crossed the yard at dusk.\n\nTobin was waiting by the well, and he had the key.";
const PLAN = '{"beats": ["Mara opens the gate.", "Tobin follows her."]}';
const opening = "It was Mara who met Tobin at the gate.";
const seed = {
  novel: { language: "en", chapters: [{ names: ["Mara", "Tobin"] }] },
  first: { paragraphs: [opening] },
  opening,
};
const CHAT = sampled(messagesOf("Write.", "A story."), 60, "seed");

function open(source, folder = tempFolder()) {
  const recorder = new Recorder(new FolderStore(folder), new Budget(1e6));
  const waits = [];
  const wait = async (ms) => void waits.push(ms);
  recorder.caller = new Caller(recorder.budget, 4, () => 900_000, { wait });
  return { recorder, model: recorder.model(ModelSource.parse(source)), folder, waits };
}

function rightAnswer({ messages }) {
  const system = messages[0].content;
  return system.includes("You plan") ? PLAN : system.includes("Yes or No") ? "Yes" : STORY;
}

/** `behave(body, said)` gives a status and a body, a choice's fields, or nothing for the right answer. */
function serverThat(behave) {
  return startModel((body, response, n) => {
    const said = rightAnswer(body);
    const own = behave(body, said, n) ?? {};
    if (Array.isArray(own)) return !sendJson(response, own[1], own[0]);
    const { content = said, usage, model, ...choice } = own;
    return !sendJson(response, { ...completion(body, content, choice), model, ...(usage && { usage }) });
  });
}

function askAll(model) {
  const manuscript = new Manuscript(seed, 40);
  return Promise.all([
    askForBeats(model, manuscript, NO_STATE, { count: 2, length: 64, seedName: "" }).then(
      ({ value }) => value,
    ),
    askForDraft(model, manuscript, { ...CHAT, logprobs: true }).then(({ text }) => text),
    coherenceOf(model, { before: opening, text: STORY }),
  ]);
}

const refusal = (message, param) => [400, { error: { message, param } }];
const limitOf = (body) => body.max_tokens ?? body.max_completion_tokens;
/** With too few tokens for 500 of thought, it gives `early`. */
const thinking = (early, late) => (body, said) =>
  limitOf(body) < 600 ? { finish_reason: "length", ...early } : late(said);
const verdictTokens = (token) => ({
  content: [
    {
      token,
      logprob: 0,
      top_logprobs: [
        { token, logprob: 0 },
        { token: "No", logprob: -20 },
      ],
    },
  ],
});

const SERVERS = {
  "takes max_completion_tokens, and no sampling or log-probabilities": [
    (body) => {
      if ("max_tokens" in body) return refusal("Use 'max_completion_tokens' instead.", "max_tokens");
      const name = ["temperature", "top_p", "logprobs", "top_logprobs"].find((one) => one in body);
      if (name) return refusal("Not supported with this model.", name);
      if (limitOf(body) < 16) return refusal("The model output limit was reached.");
    },
    ["max_completion_tokens", "no logprobs", "no temperature", "no top_p"],
  ],
  "takes temperature or top_p": [
    (body) => (body.top_p ? refusal("`temperature` and `top_p` cannot both be specified.") : undefined),
    ["no top_p"],
  ],
  "refuses a seed, with its error in a list": [
    (body) =>
      "seed" in body ? [400, [{ error: { message: 'Invalid JSON payload. Unknown name "seed"' } }]] : {},
    ["no seed"],
  ],
  "takes a JSON object but no schema": [
    (body) => (body.response_format?.json_schema ? refusal("This response_format type is unavailable") : {}),
    ["json_object"],
  ],
  "has no JSON mode, and talks around its plan": [
    (body, said) =>
      body.response_format
        ? refusal("This model does not support Json Output.")
        : { content: said === PLAN ? `Gladly:\n\`\`\`json\n${PLAN}\n\`\`\`\nEach {beat} leads on.` : said },
    ["json_object", "no response_format"],
  ],
  "thinks in tags": [
    thinking({ content: "<think>\nWhat is wanted", logprobs: verdictTokens("<think>") }, (said) => ({
      content: `<think>\nNo, {not} that.\n</think>\n\n${said}`,
      logprobs: verdictTokens("<think>"),
    })),
  ],
  "thinks in a block that its template opened": [
    (body, said) =>
      thinking(
        { content: body.max_tokens > 1 ? "Okay, so the user wants more of it. I will try." : "Okay" },
        () => ({
          content: `Okay, so the user wants more.\n</think>\n${said}`,
        }),
      )(body),
  ],
  "thinks in a field of its own": [
    thinking({ message: { content: null, reasoning_content: "Hm" } }, (content) => ({
      message: { content, reasoning_content: "Hm." },
      logprobs: verdictTokens("Hm"),
    })),
  ],
  "thinks unseen, and leaves the story a few tokens": [
    thinking(
      {
        content: "Mara crossed the yard at dusk.",
        usage: { prompt_tokens: 9, completion_tokens: 7, total_tokens: 70 },
      },
      () => ({}),
    ),
  ],
  "says that it has stopped, when it has only begun to think": [
    thinking({ content: "<think>", finish_reason: "stop" }, () => ({})),
  ],
  "thinks in parts": [
    (_, text) => ({
      message: {
        content: [
          { type: "thinking", thinking: [] },
          { type: "text", text },
        ],
      },
    }),
  ],
  "chats around its story": [
    (_, said) =>
      said === STORY
        ? {
            content: `Sure! Here's the next scene:\n\n# The Well\n\n${said}\n\n***\n\nWould you like me to continue?`,
          }
        : {},
  ],
  "breaks off, and says so in a 200": [
    (_, said, n) => {
      if (n < 2)
        return { content: `${said} And so`, finish_reason: "error", error: { code: 502, message: "Gone" } };
      if (n < 4) return { content: `${said} Then he ran.`, finish_reason: "insufficient_system_resource" };
    },
  ],
};

test.concurrent.for(Object.keys(SERVERS))("a server that %s", async (name, { expect }) => {
  const [behave, adapted = []] = SERVERS[name];
  const server = await serverThat((body, said, n) =>
    name.includes("unseen") && said !== STORY ? {} : behave(body, said, n),
  );
  const { model, recorder, folder } = open(server.model("m"));
  const right = [JSON.parse(PLAN).beats, STORY, 1];
  expect(await askAll(model)).toEqual(right);
  expect(recorder.served()).toEqual([{ name: "m", served_by: [], adapted }]);
  expect(await askAll(open(server.model("m", { endpoint: undefined }), folder).model)).toEqual(right);
});

test("a model with room to reason writes no longer a chapter for it, and later requests start with that room", async () => {
  const server = await serverThat(thinking({ content: "" }, () => ({ content: `${STORY} `.repeat(20) })));
  const { model } = open(server.model("m"));
  expect((await model.ask(CHAT, proseIn)).value).toBe(`${STORY} `.repeat(3).trim());
  await model.ask({ ...CHAT, seed: 1 }, proseIn);
  expect(server.bodies.map(limitOf)).toEqual([60, 1084, 1084]);
});

test("a model that never ends its reasoning gives no verdict as a judge, and fails as a writer", async () => {
  const server = await serverThat(() => ({ content: "<think>Hm", finish_reason: "length" }));
  const { model } = open(server.model("m"));
  expect(await coherenceOf(model, { before: "", text: STORY })).toBeNull();
  await expect(model.ask(CHAT, proseIn)).rejects.toThrow("spent all 12348 tokens on reasoning");
  expect(server.bodies).toHaveLength(5);
});

test.each([
  [200, { error: { code: 402, message: "No credit is left" } }, "it answered 402 No credit is left"],
  [400, [{ error: { message: "Bad \x1b[2Jregion\nhere" } }], "it answered 400 Bad region here"],
  [404, { detail: "No such deployment" }, 'it answered 404 {"detail":"No such deployment"}'],
  [400, { error: { message: "The prompt is too long" } }, "it answered 400 The prompt is too long"],
])("a %i with %j fails at once, in the server's words", async (status, body, message) => {
  const server = await serverThat(() => [status, body]);
  await expect(open(server.model("m")).model.ask(CHAT, proseIn)).rejects.toThrow(message);
  expect(server.bodies).toHaveLength(1);
});

test("a query, headers and parameters are sent, and only the parameters name an answer", async () => {
  vi.stubEnv("SOME_KEY", "planted-0123456789");
  const server = await serverThat(() => {});
  const source = server.model("m", {
    endpoint: `${server.origin}/openai/deployments/m/?api-version=2024-10-21`,
    api_key_env: "SOME_KEY",
    api_key_header: "api-key",
    headers: { "X-Title": "Stories" },
    omit: ["top_p", "seed"],
    parameters: { reasoning_effort: "low", temperature: 1 },
  });
  const { request_sha256 } = await open(source).model.ask(CHAT, proseIn);
  vi.unstubAllEnvs();
  const [{ url, headers }] = server.requests;
  expect(url).toBe("/openai/deployments/m/chat/completions?api-version=2024-10-21");
  expect([headers["api-key"], headers["x-title"], headers.authorization]).toEqual([
    "planted-0123456789",
    "Stories",
    undefined,
  ]);
  expect(server.bodies).toEqual([
    { model: "m", messages: CHAT.messages, max_tokens: 60, ...source.parameters },
  ]);
  expect(request_sha256).toBe(digestOf({ model: "m", ...CHAT, parameters: source.parameters }));
});

test("a server that is loading its model is waited for, for minutes", async () => {
  const server = await serverThat((_, __, n) =>
    n < 25 ? [503, { error: { message: "Loading model" } }] : {},
  );
  const { model, waits } = open(server.model("m"));
  expect((await model.ask(CHAT, proseIn)).value).toBe(STORY);
  expect(waits.reduce((a, b) => a + b)).toBeGreaterThan(140_000);
});

// It takes the seven seconds that a connection is given.
test.runIf(SWEEP)("a connection that stalls is called that, and is tried again", async () => {
  const sockets = [];
  const silent = createServer((socket) => (sockets.push(socket) > 1 ? socket.destroy() : undefined));
  await new Promise((listening) => silent.listen(0, "127.0.0.1", listening));
  const endpoint = `https://127.0.0.1:${silent.address().port}/v1`;
  const { model } = open({ name: "m", endpoint, license: { spdx: "MIT", publish: "text" } });
  await expect(model.ask(CHAT, proseIn)).rejects.toThrow(/cannot be reached.*the last of 6 tries/);
  for (const socket of sockets) socket.destroy();
  silent.close();
});

test("new weights under an old name are refused before an answer of theirs is kept, unless they may mix", async () => {
  let weights = "/home/somebody/old.gguf";
  const server = await serverThat(() => ({ model: weights }));
  const { model, folder } = open(server.model("m"));
  const { request_sha256 } = await model.ask(CHAT, proseIn);
  expect(JSON.parse(readFileSync(join(folder, keys.answer(request_sha256)))).served_by).toBe("old.gguf");
  weights = "new.gguf";
  const both = async ({ model, recorder }) => {
    for (const seed of [CHAT.seed, 1]) await model.ask({ ...CHAT, seed }, proseIn);
    return recorder.served()[0].served_by;
  };
  await expect(both(open(server.model("m"), folder))).rejects.toThrow(
    'by "old.gguf", and some by "new.gguf"',
  );
  expect(await both(open(server.model("m", { may_mix: true }), folder))).toEqual(["new.gguf", "old.gguf"]);
  expect(server.bodies).toHaveLength(3);
});

test("answers that were recorded with reasoning, remarks or half a sentence give their story alone", async () => {
  const { model, recorder } = open({ name: "m", license: { spdx: "MIT", publish: "text" } });
  const texts = [
    `<think>Hm.</think>${STORY}`,
    `Here is chapter 3:\n${STORY}`,
    `${STORY} And then he went to`,
  ];
  for (const [seed, text] of texts.entries()) {
    const request = { model: "m", ...CHAT, seed };
    const record = { request, redraws: 0, answer: { text, cut: false, logprob: null, first: [] }, tokens: 9 };
    await writeJson(recorder.store, keys.answer(digestOf(request)), withOwnDigest(record));
    expect((await model.ask({ ...CHAT, seed }, proseIn)).value).toBe(STORY);
  }
});

test("a judge that is refused is found out after one plan and one draft", async () => {
  const server = await startModel(({ model }, response) => model === "judge" && !sendJson(response, {}, 401));
  const settings = { model: server.model("m"), judge: server.model("judge"), levels: ["trajectory"] };
  await expect(tryEachKind(open(settings.model).recorder.caller, settings, seed)).rejects.toThrow(
    /^judge.*401/,
  );
  expect(server.bodies).toHaveLength(3);
});

test("a bias reaches a model whose tokenizer puts a space before every text, or the build says that it cannot", async () => {
  const calm = [{ axis: "tension", direction: "less" }];
  const pieces = { " fear": 1, " calm": 2, 怕: 3 };
  const tokenize = async (text) => [
    7,
    ...text.match(/1| ?[^1 ]+/g).flatMap((one) => pieces[one] ?? (one === "1" ? 8 : [9, 9])),
  ];
  expect(await logitBias({ tokenize }, calm, "en")).toEqual({ 1: -3, 2: 3 });
  expect(await logitBias({ tokenize }, calm, "zh")).toEqual({ 3: -3 });
  const server = await startModel(
    ({ content }, response) => content && !sendJson(response, { tokens: [...Buffer.from(content)] }),
  );
  const settings = { model: server.model("m"), levels: ["token"] };
  await expect(tryEachKind(open(settings.model).recorder.caller, settings, seed)).rejects.toThrow(
    "a token for none of the words",
  );
});
