// A GGUF file run by a build, beside conda-forge's llama-server. WRITER_FILE names it. Each has one thread.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { messagesOf, sampled } from "../../core/agents/writing/prompts.ts";
import type { Backend } from "../../core/io/models/backend.ts";
import { Endpoint } from "../../core/io/models/endpoint.ts";
import { LocalModel } from "../../core/io/models/local.ts";
import { pinned } from "../../core/io/models/weights.ts";
import type { Result } from "../harness.ts";

const PORT = 18_473;
const TICKS_A_SECOND = 100;
const CHAT = sampled(messagesOf("You are a novelist.", "Write a long scene at sea."), 32, "bench");

function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

/** The first request loads the model and reads the prompt, so the second only writes. */
async function speedOf(backend: Backend, pid: number): Promise<number> {
  await backend.complete({ ...CHAT, max_tokens: 1 });
  const before = cpuSeconds(pid);
  const { answer } = await backend.complete(CHAT);
  const seconds = cpuSeconds(pid) - before;
  await backend.close();
  if (!answer.cut) throw new Error("The model stopped early, so its tokens are not known.");
  return CHAT.max_tokens / seconds;
}

async function serverSpeed(path: string): Promise<number> {
  const flags = `--host 127.0.0.1 --port ${PORT} -np 1 -c 512 -t 1 --no-warmup`.split(" ");
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const server = spawn("llama-server", ["-m", path, ...flags], { stdio: "ignore", env });
  try {
    while (!(await fetch(`http://127.0.0.1:${PORT}/health`).catch(() => undefined))?.ok) {
      if (server.exitCode !== null) throw new Error(`llama-server ended with ${server.exitCode}`);
      await sleep(200);
    }
    const source = { name: "writer", license: { spdx: "NOASSERTION", publish: "none" } } as const;
    return await speedOf(new Endpoint(`http://127.0.0.1:${PORT}/v1`, source), server.pid as number);
  } finally {
    server.kill();
  }
}

export async function localModel(): Promise<Result[]> {
  const path = process.env.WRITER_FILE;
  if (!path) throw new Error("Install node-llama-cpp, put llama-server on PATH, and set WRITER_FILE.");
  const ours = await speedOf(new LocalModel(await pinned(path), { slots: 1, threads: 1 }), process.pid);
  const theirs = await serverSpeed(path);
  return [
    {
      what: "Tokens written for each second of CPU, one request at a time",
      ours: ours.toFixed(1),
      peer: `conda-forge's llama.cpp, ${theirs.toFixed(1)}`,
      ratio: ours / theirs,
      limit: 5,
      atLeast: true,
    },
  ];
}
