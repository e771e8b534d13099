// Has a study's `reader.model` say what a comment means. No request is recorded: the tag lies in the reader's row.
import { setTimeout as sleep } from "node:timers/promises";
import type { ModelSource } from "../../schemas/writing.ts";
import { Failure } from "../errors.ts";
import type { Budget } from "../io/models/budget.ts";
import { openModel } from "../io/models/open.ts";
import { assertUnderstands, meaningOf } from "../perceiver/meanings.ts";
import type { StudyDatabase } from "./database.ts";
import type { Listener } from "./desk.ts";

/** A reader is waiting, and can go on without it. */
const WAIT_SECONDS = 20;

export async function listenerOf(source: ModelSource, budget: Budget, db: StudyDatabase): Promise<Listener> {
  const model = openModel(source, { budget });
  await assertUnderstands(model);
  return (comment) => {
    const meaning = meaningOf(model, comment).finally(() => {
      db.fact("tokens", String(budget.spent), true);
      model.caller.resume();
    });
    const late = sleep(1000 * WAIT_SECONDS, undefined, { ref: false }).then(() => {
      throw new Failure("model_failed", `${model.name} gave a comment no meaning in ${WAIT_SECONDS} s`);
    });
    return Promise.race([meaning, late]);
  };
}
