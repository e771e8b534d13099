import type { Arenas } from "../../loop/leaderboard.ts";
import type { Simulation, World } from "../../readers/rules/simulation.ts";
import { closedLoopChecks } from "./closed-loop.ts";
import { heldOutGauge, templateGauge } from "./comments.ts";
import { clonesCheck, dynamicsCheck } from "./experiments.ts";
import { featuresCheck } from "./features.ts";
import { dwellGauge, textGauge, trueSignGauge } from "./gauges.ts";
import { giveawayGauge } from "./giveaways.ts";
import { lookupGauge } from "./lookup.ts";
import type { Marginals } from "./marginals.ts";
import type { Gauge } from "./parts.ts";
import type { Recheck } from "./recheck.ts";

/** What a check may go by, besides the trajectories. `marginals` and `recheck` are whole when it is read. */
type Evidence = {
  world: World;
  readers: number;
  simulation: Simulation;
  marginals: Marginals;
  recheck: Recheck;
  arenas: Arenas;
};

/** In the order of their ids. quality.json, the card, the report and a build's summary show what is here. */
export const QUALITY_CHECKS: ((evidence: Evidence) => Gauge)[] = [
  ({ recheck }) => recheck,
  lookupGauge,
  trueSignGauge,
  textGauge,
  ({ simulation, readers }) => ({ read: () => clonesCheck(simulation, readers) }),
  ({ simulation, readers }) => ({ read: () => dynamicsCheck(simulation, readers) }),
  ({ world }) => dwellGauge(world.calibration),
  ({ marginals }) => ({ read: () => marginals.labelsCheck() }),
  templateGauge,
  ({ marginals }) => ({ read: () => marginals.marginalsCheck() }),
  ({ world }) => ({ read: () => featuresCheck(world.novels) }),
  ({ arenas }) => ({ read: () => closedLoopChecks(arenas) }),
  ({ world }) => giveawayGauge(world.calibration),
  ({ marginals }) => ({ read: () => marginals.rareOperationsCheck() }),
  heldOutGauge,
];
