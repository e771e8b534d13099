import type { Manifest } from "../../schemas/manifest.ts";
import { Failure } from "../errors.ts";
import { type Cost, costOf, dollars, type StageWork } from "./cost.ts";

const STAGES_NAMED = 3;

/** `unsized` counts the files whose size the forecast had to guess. */
export function assertAffordable(
  { max_cost }: Manifest,
  cost: Cost,
  stages: StageWork[],
  unsized: number,
): void {
  if (max_cost === undefined || cost.usd <= max_cost) return;
  const dearest = stages
    .map((work) => ({ work, usd: costOf([work]).usd - costOf([]).usd }))
    .sort((a, b) => b.usd - a.usd)
    .slice(0, STAGES_NAMED);
  throw new Failure(
    "limit_exceeded",
    `this build would cost about ${dollars(cost.usd)} on AWS, above its max_cost of $${max_cost}`,
    {
      details: [
        ...dearest.map(({ work, usd }) => `${work.stage.name}: ${dollars(usd)}; tasks to run: ${work.run}`),
        ...(unsized > 0 ? [`files whose size is guessed until \`pin\` fills it in: ${unsized}`] : []),
      ],
      hint: "Nothing was started. Raise max_cost, or ask for less.",
    },
  );
}
