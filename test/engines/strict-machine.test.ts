import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { localWorkflow } from "../../api/engines/local.ts";
import { runMachine } from "../../api/engines/strict-machine.ts";
import { FUNCTION_NAMES, STAGE_NAMES } from "../support/pipeline.ts";

const EXECUTION = { run: "r", code: "c" };
const failing = (errorType) => ({ error: { errorType, errorMessage: "it broke", trace: [] } });

/** Runs the real definition with functions that only note their calls, unless `own` says otherwise. */
async function run(own = {}, { items = 3, change = () => undefined } = {}) {
  const calls = [];
  const standard = (event) =>
    event.ends ? failing(event.error.Error) : { result: { ...event, batches: "key", done: true } };
  const functions = Object.fromEntries(
    FUNCTION_NAMES.map((name) => [
      name,
      async (event) => {
        calls.push({ name, event });
        return (await own[name]?.(event)) ?? standard(event);
      },
    ]),
  );
  const definition = structuredClone(localWorkflow(2));
  change(definition.States);
  const readItems = async () =>
    Array.from({ length: items }, (_, start) => ({ ...EXECUTION, start, done: false }));
  const ending = await runMachine(definition, EXECUTION, { functions, readItems });
  return { ending, calls, count: (name) => calls.filter((call) => call.name === name).length };
}

it("plans before every stage, and fans out over the items that it reads", async () => {
  const { ending, calls, count } = await run();
  expect(ending.output.before).toBe("end");
  expect(calls.filter(({ name }) => name === "plan").map(({ event }) => event.before)).toEqual([
    ...STAGE_NAMES,
    "end",
  ]);
  expect([count("parse"), count("seal")]).toEqual([3, 1]);
});

it("calls a function again until its batch is done", async () => {
  const { count } = await run(
    { fetch: (event) => ({ result: { ...event, start: event.start + 1, done: event.start === 4 } }) },
    { items: 1 },
  );
  expect(count("fetch")).toBe(5);
});

it("retries a transient error, and no other", async () => {
  let tries = 0;
  const { ending, count } = await run({
    calibrate: () => (tries++ === 0 ? failing("Transient") : undefined),
    seal: () => failing("TypeError"),
  });
  expect([count("calibrate"), count("seal"), count("commit")]).toEqual([2, 1, 0]);
  expect(ending.error.Error).toBe("TypeError");
});

it("starts no queued item after a Map has failed, and reports the cause as Lambda's JSON", async () => {
  const parse = async ({ start }) => (start === 0 ? failing("TypeError") : sleep(20));
  const { calls, count } = await run({ parse }, { items: 200 });
  expect(count("parse")).toBeLessThan(50);
  expect(count("merge")).toBe(0);
  const { error } = calls.find(({ event }) => event.error).event;
  expect(JSON.parse(error.Cause)).toMatchObject({ errorType: "TypeError", errorMessage: "it broke" });
});

it("ends with a batch's own error when its failure report cannot be written", async () => {
  const { ending } = await run({
    parse: () => failing("First"),
    plan: (event) => (event.error && !event.ends ? failing("Second") : undefined),
  });
  expect(ending.error.Error).toBe("First");
});

it("has no Fail state of its own, which a redrive could not get past", () => {
  expect(Object.values(localWorkflow(2).States).filter(({ Type }) => Type === "Fail")).toEqual([]);
});

it("enforces 256 KiB", async () => {
  const { ending } = await run({ check: () => ({ result: "x".repeat(256 * 1024) }) });
  expect(ending.error.Error).toBe("States.DataLimitExceeded");
});

it.each([
  ["ItemBatcher", (states) => Object.assign(states.parse, { ItemBatcher: { MaxItemsPerBatch: 2 } })],
  ["ToleratedFailureCount", (states) => Object.assign(states.parse, { ToleratedFailureCount: 1 })],
  ["QueryLanguage", (states) => Object.assign(states.seal, { QueryLanguage: "JSONata" })],
  ["InputType", (states) => Object.assign(states.parse.ItemReader.ReaderConfig, { InputType: "CSV" })],
  [
    "no function is known",
    (states) => Object.assign(states.parse.ItemProcessor.States["Run parse"], { Resource: "other" }),
  ],
])("refuses before it starts what the library would get wrong: %s", async (named, change) => {
  await expect(run({}, { change })).rejects.toThrow(named);
});
