import type { Update } from "../../../schemas/updates.ts";
import type { Beliefs, WeighedTurn } from "./beliefs.ts";

/** An update before it has an id. What it leaves out takes the value for "does not apply". */
export type Draft = Pick<Update, "target" | "operation" | "ttl" | "layer" | "confidence" | "evidence"> &
  Partial<Omit<Update, "id">>;

/** What each row of the policy's table is given. */
export type Context = {
  turn: number;
  now: WeighedTurn;
  beliefs: Beliefs;
  /** The updates in force before this turn, and all that were ever made. */
  held: readonly Update[];
  log: readonly Update[];
  /** After a well-received payoff: the taste that it may have created, and the arc's last turn. */
  arc: { axis: number; sign: number; firstTurn: number; lastTurn: number } | undefined;
  issue(draft: Draft): void;
};

export function signOf(update: Update): number {
  return update.direction === "more" ? 1 : update.direction === "less" ? -1 : 0;
}

export function directionOf(sign: number): "more" | "less" {
  return sign > 0 ? "more" : "less";
}

/** A rule about taste, as against a question or a passing state. */
export function isTasteUpdate({ target }: Update): boolean {
  return target === "memory.preferences" || target === "critic.checklist";
}

/** The passing answer to one complaint, which is too little for a rule. */
export function isAnswer({ target, operation }: Update): boolean {
  return target === "generator.variety" && operation === "add_or_increase_weight";
}
