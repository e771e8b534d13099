/** How tastes and features make utility. The data set uses `linear`; the rest test an agent's robustness. */
export const UTILITY_FORMS = ["linear", "ideal_point", "loss_averse", "strongest_axis"] as const;

export type UtilityForm = (typeof UTILITY_FORMS)[number];

export type ModelOptions = {
  /** False gives readers with one fixed taste: no scene classes, flips, hooks, trust, fatigue or confusion. */
  dynamic?: boolean;
  utility?: UtilityForm;
};

/** What `evaluate` can be asked for. The leaderboard's readers are `linear`. */
export const READER_MODELS = [...UTILITY_FORMS, "static"] as const;

export type ReaderModelName = (typeof READER_MODELS)[number];

export function optionsOf(name: ReaderModelName): ModelOptions {
  return name === "static" ? { dynamic: false } : { utility: name };
}
