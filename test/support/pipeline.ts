import { FUNCTIONS } from "../../core/runs/stack.ts";
import { STAGES } from "../../core/stages/stages.ts";

export const STAGE_NAMES = STAGES.map(({ name }) => name);
export const TRIGGER_NAMES = ["start", "announce"];
export const FUNCTION_NAMES = FUNCTIONS.map(({ name }) => name);
