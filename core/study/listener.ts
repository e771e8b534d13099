// Has a study's `reader.model` say what a comment means. No request is recorded: the tag lies in the reader's row.
import { once } from "node:events";
import type { ModelSource } from "../../schemas/writing.ts";
import { Failure } from "../errors.ts";
import type { Budget } from "../io/models/budget.ts";
import { openModel, unrecorded } from "../io/models/open.ts";
import { assertUnderstands, meaningOf } from "../perceiver/meanings.ts";
import type { StudyDatabase } from "./database.ts";
import type { Listener } from "./desk.ts";

/** A reader is waiting, and can go on without it. */
const WAIT_SECONDS = 20;

export async function listenerOf(source: ModelSource, budget: Budget, db: StudyDatabase): Promise<Listener> {
  const model = openModel(source, { budget });
  await assertUnderstands(model);
  return ({ token }, comment) => {
    const signal = AbortSignal.timeout(1000 * WAIT_SECONDS);
    const isAllowed = (): boolean => !signal.aborted && db.reader(token)?.may_prompt === true;
    const meaning = meaningOf(unrecorded(source, model.caller, isAllowed), comment).finally(() => {
      db.fact("tokens", String(budget.spent), true);
      model.caller.resume();
    });
    const late = once(signal, "abort").then(() => {
      throw new Failure("model_failed", `${model.name} gave a comment no meaning in ${WAIT_SECONDS} s`);
    });
    return Promise.race([meaning, late]);
  };
}
