// Ties generated rows to the recorded answers that they were made from.
import { Completion } from "../../schemas/answers.ts";
import { wordsOf } from "../agents/writing/prose.ts";
import { messageOf } from "../errors.ts";
import { findAnswer } from "../io/models/find-answer.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import type { Ledger } from "../tables/ledger.ts";

export async function answerFaults({ answers = new Map() }: Ledger, store: Store): Promise<string[]> {
  const faults = await inParallel([...answers], async ([hash, text = ""]) => {
    const address = store.address(keys.answer(hash));
    const record = await findAnswer(store, hash).catch(messageOf);
    if (typeof record !== "object") return record ?? `${address} does not exist`;
    const said = wordsOf(Completion.safeParse(record.answer).data?.text ?? "");
    // A chapter leaves out reasoning, headings, remarks and an unfinished last sentence.
    return isWithin(wordsOf(text), said) ? [] : `${address} does not hold the text that was released`;
  });
  return faults.flat();
}

/** All of `words` are in `said`, in their order. */
function isWithin(words: string[], said: string[]): boolean {
  return said.reduce((found, word) => found + Number(word === words[found]), 0) === words.length;
}
