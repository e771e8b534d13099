import { spawn } from "node:child_process";
import { resolve } from "node:path";

export const MAIN = resolve("dist/cli/main.js");

/**
 * Most commands here end within two seconds, before V8's helper threads have paid their way. With these flags
 * it optimises only the hottest code, which saves a sixth of the CPU. Later versions of Node lack the second.
 */
export const SHORT_LIVED = [
  "--single-threaded-gc",
  ...(process.version.startsWith("v20.") ? ["--interrupt-budget=1000000"] : []),
];

/** Starts the built CLI. `done` gives its exit status and output. */
export function startCli(args, { cwd, env, main = MAIN, node = process.execPath } = {}) {
  const flags = node === process.execPath ? SHORT_LIVED : [];
  // Reading a machine's extra certificates doubles the time that Node takes to start, and no test needs them.
  const child = spawn(node, [...flags, main, ...args], {
    cwd,
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const done = new Promise((resolve) =>
    child.on("close", (status, signal) => resolve({ status, signal, ...output })),
  );
  return { child, output, done };
}

export function cli(args, options) {
  return startCli(args, options).done;
}

/** Runs a command that must succeed, and gives its --json result. */
export async function cliJson(args, options) {
  const { status, stdout, stderr } = await cli([...args, "--json"], options);
  if (status !== 0) throw new Error(`novel-feedback ${args.join(" ")} exited with ${status}:\n${stderr}`);
  return JSON.parse(stdout);
}
