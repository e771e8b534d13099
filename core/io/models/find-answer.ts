import { AnswerRecord } from "../../../schemas/answers.ts";
import { digestOf } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { intact } from "../../own-digest.ts";
import { keys } from "../store/layout.ts";
import { findJson } from "../store/objects.ts";
import type { Store } from "../store/store.ts";

const IntactRecord = intact(AnswerRecord);

export async function findAnswer(
  store: Store,
  hash: string,
  personal?: string,
): Promise<AnswerRecord | undefined> {
  const key = keys.answer(hash, personal);
  const hint =
    "No build changes a recorded answer. Restore it from a copy, or remove it to have it asked again.";
  const matching = IntactRecord.refine(
    ({ request }) => digestOf(request) === hash,
    "it is another request's",
  );
  return findJson(store, key, matching).catch((error: unknown) => {
    throw error instanceof Failure && error.code === "damaged"
      ? new Failure("damaged", error.message, { hint })
      : error;
  });
}
