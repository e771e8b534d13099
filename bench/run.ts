// npm run bench [-- NAME...]: prints one row of docs/performance.md for each target.
import { availableParallelism, cpus } from "node:os";
import type { Result } from "./harness.ts";
import { evaluate } from "./targets/evaluate.ts";
import { events, releasedEvents } from "./targets/events.ts";
import { forgetting } from "./targets/forgetting.ts";
import { ratings, reviews, webNovels } from "./targets/ingest.ts";
import { localModel } from "./targets/local-model.ts";
import { pilot } from "./targets/pilot.ts";
import { python } from "./targets/python.ts";
import { rebuilds } from "./targets/rebuilds.ts";
import { fullRatings, fullSimulation, scaling } from "./targets/scaling.ts";
import { simulation } from "./targets/simulation.ts";
import { tags } from "./targets/tags.ts";
import { train, training } from "./targets/training.ts";
import { fullVerify, verify } from "./targets/verify.ts";
import { writing } from "./targets/writing.ts";

const USUAL = {
  ratings,
  reviews,
  "web-novels": webNovels,
  tags,
  events,
  "released-events": releasedEvents,
  forgetting,
  simulation,
  scaling,
  rebuilds,
  verify,
  train,
  pilot,
};

/** The others need Python, a language model, or many minutes and up to 25 GB of disk, so they run only when named. */
const ALL: Record<string, () => Promise<Result[]>> = {
  ...USUAL,
  python,
  training,
  writing,
  evaluate,
  "local-model": localModel,
  "full-ratings": fullRatings,
  "full-simulation": fullSimulation,
  "full-verify": fullVerify,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(USUAL);
if (!names.every((name) => Object.hasOwn(ALL, name))) {
  console.error(`usage: npm run bench -- [${Object.keys(ALL).join("] [")}]`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}\n`);
console.log("| Name | Measured | Ours | Beside | Ratio | Target | |\n|---|---|---|---|---|---|---|");
for (const name of names) {
  for (const { what, ours, peer, ratio, limit, atLeast } of await ALL[name]()) {
    const verdict = (atLeast ? ratio >= limit : ratio <= limit) ? "met" : "**missed**";
    console.log(
      `| \`${name}\` | ${what} | ${ours} | ${peer} | ${ratio.toFixed(2)} | ${atLeast ? "≥" : "≤"} ${limit} | ${verdict} |`,
    );
  }
}
