// The readers that `evaluate --reader-model` and `closedLoop` offer. Each is loaded when it is asked for.
import type { ReaderKind } from "./reader.ts";
import type { ModelOptions } from "./rules/model.ts";

const rules = (options: ModelOptions) => async () => ({
  default: (await import("./rules/session.ts")).ruleBased(options),
});

export const READERS = {
  linear: rules({}),
  ideal_point: rules({ utility: "ideal_point" }),
  loss_averse: rules({ utility: "loss_averse" }),
  strongest_axis: rules({ utility: "strongest_axis" }),
  static: rules({ dynamic: false }),
} satisfies Record<string, () => Promise<{ default: ReaderKind }>>;

export type ReaderModelName = keyof typeof READERS;
export const READER_MODELS = Object.keys(READERS) as ReaderModelName[];
