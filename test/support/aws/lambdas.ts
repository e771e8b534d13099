import { execFile, fork } from "node:child_process";
import { on } from "node:events";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { sha256 } from "../../../core/digest.ts";
import { once } from "../builds.ts";
import { tempFolder } from "../temp.ts";
import { functionOf } from "./deploy.ts";
import { program } from "./programs.ts";

/** Equal zips share a folder. */
export function unzip(zip) {
  return once(`zip-${sha256(readFileSync(zip))}`, async (folder) => {
    await promisify(execFile)(program("python"), ["-m", "zipfile", "-e", zip, folder]);
    return folder;
  });
}

/**
 * Runs a stack's functions from the zips that were deployed: each in a Node 24 process of its own, with the
 * environment that the stack gave it and `envOf(name)`. `logs` gathers what they print.
 */
export function hostLambdas(stack, envOf) {
  const running = new Map();
  const logs = [];
  let calls = 0;

  async function start(name) {
    const { zip, handler, timeout, variables, name: physicalName } = functionOf(stack, name);
    const folder = await unzip(zip);
    const child = fork("test/support/aws/lambda-runtime.mjs", [folder, handler, timeout], {
      execPath: program("node24"),
      execArgv: [],
      env: {
        ...variables,
        ...(await envOf(name)),
        AWS_LAMBDA_FUNCTION_NAME: physicalName,
        TMPDIR: tempFolder(),
      },
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    });
    child.setMaxListeners(0).stdout.on("data", (text) => logs.push(String(text)));
    return child;
  }

  return {
    logs,
    /** Gives `{ payload, failed }`. */
    async invoke(name, event) {
      if (!running.has(name)) running.set(name, start(name));
      const child = await running.get(name);
      const id = calls++;
      const replies = on(child, "message", { close: ["exit"] });
      child.send({ id, event });
      for await (const [reply] of replies) if (reply.id === id) return reply;
      return { failed: true, payload: { errorType: "Runtime.ExitError", errorMessage: `${name} exited` } };
    },
    async stop() {
      for (const child of await Promise.all(running.values())) child.kill("SIGKILL");
    },
  };
}
