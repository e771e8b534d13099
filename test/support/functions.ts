import { fork } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import { localWorkflow } from "../../api/engines/local.ts";
import { runMachine } from "../../api/engines/strict-machine.ts";
import { LOCATION_VARIABLE, openStore } from "../../core/io/store/location.ts";
import { readJson } from "../../core/io/store/objects.ts";
import { readCode } from "../../core/runs/code.ts";
import { SHORT_LIVED } from "./cli.ts";
import { FUNCTION_NAMES } from "./pipeline.ts";
import { shortOrLong } from "./sweeps.ts";

/**
 * Runs the state machine for a run whose request is in the store, with the bundles in a child process:
 * in a sweep, one for each function. It fails if a child dies.
 * `around(name, event, invoke)` stands between the machine and every function.
 */
export async function executeRun(
  location,
  run,
  around,
  code = readCode(pathToFileURL("dist/handlers/")).version,
) {
  const store = await openStore(location);
  const instances = new Map();
  const peakBytes = {};
  let calls = 0;

  let fail = null;
  const died = new Promise((_, reject) => (fail = reject));

  function start(name) {
    const env = { ...process.env, [LOCATION_VARIABLE]: JSON.stringify(location) };
    return fork("test/support/warm-function.mjs", { env, execArgv: SHORT_LIVED })
      .setMaxListeners(0)
      .on("error", fail)
      .on("exit", (status, signal) =>
        fail(new Error(`the process of ${name} ended with ${signal ?? status}`)),
      );
  }

  function invoke(name, event) {
    const host = shortOrLong("the functions", name);
    if (!instances.has(host)) instances.set(host, start(host));
    const child = instances.get(host);
    const id = calls++;
    return new Promise((resolve) => {
      child.on("message", function onReply(message) {
        if (message.id !== id) return;
        child.off("message", onReply);
        peakBytes[name] = message.peakBytes;
        resolve(message.reply);
      });
      child.send({ id, name, event });
    });
  }

  const functions = Object.fromEntries(
    FUNCTION_NAMES.map((name) => [name, (event) => around(name, event, () => invoke(name, event))]),
  );
  try {
    const readItems = (key) => readJson(store, key, z.array(z.unknown()));
    const ended = runMachine(localWorkflow(2), { run, code }, { functions, readItems });
    return { ...(await Promise.race([ended, died])), peakBytes };
  } finally {
    await Promise.all([...instances.values()].map((child) => child.kill() && once(child, "exit")));
  }
}
