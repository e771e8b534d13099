import { fork } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import { localWorkflow } from "../../api/engines/local.ts";
import { runMachine } from "../../api/engines/strict-machine.ts";
import { LOCATION_VARIABLE, openStore } from "../../core/io/store/location.ts";
import { readJson } from "../../core/io/store/objects.ts";
import { readCode } from "../../core/runs/code.ts";
import { FUNCTION_NAMES } from "./pipeline.ts";

/**
 * Runs the state machine for a run whose request is in the store, with each bundle in its own process.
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

  async function start(name) {
    const env = { ...process.env, [LOCATION_VARIABLE]: JSON.stringify(location) };
    const child = fork("test/support/warm-function.mjs", [name], { env, execArgv: [] });
    await once(child, "message");
    return child.setMaxListeners(0);
  }

  async function invoke(name, event) {
    if (!instances.has(name)) instances.set(name, start(name));
    const child = await instances.get(name);
    const id = calls++;
    return new Promise((resolve) => {
      child.on("message", function onReply(message) {
        if (message.id !== id) return;
        child.off("message", onReply);
        peakBytes[name] = message.peakBytes;
        resolve(message.reply);
      });
      child.send({ id, event });
    });
  }

  const functions = Object.fromEntries(
    FUNCTION_NAMES.map((name) => [name, (event) => around(name, event, () => invoke(name, event))]),
  );
  try {
    const readItems = (key) => readJson(store, key, z.array(z.unknown()));
    return { ...(await runMachine(localWorkflow(2), { run, code }, { functions, readItems })), peakBytes };
  } finally {
    for (const child of await Promise.all(instances.values())) child.kill();
  }
}
