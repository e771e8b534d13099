// What the Python package adds to the library's closed loop.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { build, classics, MAIN, medians, type Result, runNode, withStore } from "../harness.ts";

const STEPS = 30_000;
const START_SECONDS = 3;

/** The seconds that the steps took, and that the whole process did. */
function fromPython(release: string, steps: number): { stepping: number; whole: number } {
  const env = { ...process.env, NOVEL_FEEDBACK: MAIN, PYTHONPATH: resolve("python"), OMP_NUM_THREADS: "1" };
  const args = ["bench/python/steps.py", release, String(steps)];
  const began = performance.now();
  const stepping = Number(execFileSync(process.env.PYTHON ?? "python3", args, { env, encoding: "utf8" }));
  return { stepping, whole: (performance.now() - began) / 1000 };
}

export function python(): Promise<Result[]> {
  return withStore(async (store) => {
    const { release } = build(classics(100), store);
    const { ours, library, start } = await medians(() => ({
      ours: STEPS / fromPython(release, STEPS).stepping,
      library: STEPS / Number(runNode(["bench/python/steps.mjs", release, String(STEPS)]).stdout),
      start: fromPython(release, 1).whole,
    }));
    return [
      {
        what: "Steps a second of `Choose-v0`, on the classics",
        ours: ours.toFixed(0),
        peer: `The library, ${library.toFixed(0)}`,
        ratio: ours / library,
        limit: 0.5,
        atLeast: true,
      },
      {
        what: "A Python program that takes one step",
        ours: `${start.toFixed(2)} s`,
        peer: `${START_SECONDS} s`,
        ratio: start / START_SECONDS,
        limit: 1,
      },
    ];
  });
}
