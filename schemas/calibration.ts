import * as z from "zod";
import { Count, Sha256, Share } from "./common.ts";
import { byAxis } from "./novels.ts";

/** Raise it whenever the same world would give other rows. The closed loop must go on playing the earlier ones. */
export const SIMULATOR_VERSION = 3;

export const Origin = z.enum(["fitted", "literature", "assumed"]);
export type Origin = z.infer<typeof Origin>;

export const Parameter = z.strictObject({
  name: z.string(),
  value: z.number(),
  origin: Origin,
  source: z
    .string()
    .describe("What it was fitted on in this build, or the citation. May be empty if assumed."),
  meaning: z.string(),
});
export type Parameter = z.infer<typeof Parameter>;

export const Prototype = z.strictObject({
  name: z.string(),
  share: Share.describe("Of readers."),
  taste: byAxis(z.number()).describe("The centre that its readers are drawn around."),
  origin: Origin,
  tropes: z.array(z.string()).describe("The commonest tropes that lean its way."),
});
export type Prototype = z.infer<typeof Prototype>;

/** calibration.json. With the novels, seed, regime and max_turns, it is all that a simulation reads. */
export const Calibration = z.strictObject({
  simulator_version: z.int().positive(),
  world_digest: Sha256.optional().describe(
    "Of all that the rows depend on. Their ids come from it. From version 2.",
  ),
  sample_readers: Count.optional().describe(
    "The simulated readers, in no table, on whom the cuts and the chance of leaving were fitted. From version 3.",
  ),
  pilot_readers: Count.optional().describe("The same, before version 3."),
  ratings: z.strictObject({
    target: z.array(Share).length(5).describe("The shares of one to five stars that the cuts aim at."),
    cuts: z.array(z.number()).length(4).describe("Where utility + bias + noise is cut into stars."),
    scores: z.array(z.number()).length(5).describe("The mean of that sum behind each number of stars."),
  }),
  voicing: byAxis(z.number()).describe("How readily each axis is talked about. 1 is average."),
  prototypes: z.array(Prototype).min(1),
  cold_start: z
    .strictObject({ mean: byAxis(z.number()), sd: byAxis(z.number()) })
    .describe("The population's tastes: what to believe of a reader who has shown nothing."),
  parameters: z.array(Parameter),
});
export type Calibration = z.infer<typeof Calibration>;
