// Who may touch which keys.
import { CACHE_PREFIXES, keys } from "../core/io/store/layout.ts";
import { type KeyAccess, type Stage, stagesReadBy } from "../core/stages/stage.ts";
import { STAGES } from "../core/stages/stages.ts";

const RAW = keys.raw("*");
const RUNS = `${keys.runs}*`;
const PERSONAL = `${keys.personal}*`;
const MANIFESTS = `${keys.manifests}*`;
const CACHE = CACHE_PREFIXES.map((prefix) => `${prefix}*`);
export const QUARANTINE = keys.quarantine("*", "*");
export const INDEX = keys.index("*");
export const BATCHES = keys.batches("*", "*");

function results(stages: Stage[]): string[] {
  return stages.flatMap((stage) => {
    const homes = [...(stage.personal === "only" ? [] : [""]), ...(stage.personal ? [keys.home("*")] : [])];
    return homes.map((home) => `${home}${keys.stageResults(stage)}*`);
  });
}

const PLAN_ACCESS: KeyAccess = {
  read: [RUNS, ...results(STAGES.filter(({ openedByPlan }) => openedByPlan))],
  write: [
    keys.taskList,
    keys.batches,
    keys.stagePlan,
    keys.collected,
    keys.failure,
    keys.outcome,
    keys.startedOver,
  ].map((key) => key("*", "*")),
  // When a run starts over, or is resumed.
  remove: [
    keys.stagePlan("*", "*"),
    keys.collected("*", "*"),
    `${keys.records("*", "*")}*`,
    keys.resumeMark("*"),
  ],
};

/** All that a forecast looks at, but for personal sources. */
const STORED = [RAW, `${keys.answers()}*`, `${keys.datasets}*`, QUARANTINE, ...CACHE];

const OF_NO_STAGE: Record<string, KeyAccess> = {
  plan: PLAN_ACCESS,
  start: { read: [MANIFESTS, ...STORED], write: [RAW, keys.request("*")] },
  announce: { read: [keys.request("*"), keys.outcome("*"), keys.failure("*")] },
};

export function accessOf(name: string): KeyAccess {
  const stage = STAGES.find((stage) => stage.name === name);
  if (!stage) return OF_NO_STAGE[name];
  const { read = [], write = [], ...rest } = stage.access ?? {};
  // A stage whose results are reused has a folder of its own, and looks for what it wrote before.
  const own = stage.phase === "publish" ? [] : [...results([stage]), ...write];
  return {
    read: [keys.taskList("*", name), ...own, ...read, ...results(stagesReadBy(stage, STAGES))],
    write: [...new Set([`${keys.records("*", name)}*`, ...own, ...write])],
    ...rest,
  };
}

/** Whoever runs the CLI with --aws: `build`, `stop`, `resume`, `gc`, `forget`, `withdraw` and `sign` write, and the rest read. */
export const OPERATOR_ACCESS: KeyAccess = {
  read: [...STORED, RUNS, PERSONAL, MANIFESTS],
  write: [RAW, RUNS, keys.withdrawal("*", "*"), `${keys.signatures("*", "*")}*`, INDEX, PERSONAL, MANIFESTS],
  remove: [RUNS, ...CACHE, PERSONAL, MANIFESTS],
};
