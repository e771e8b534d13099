import { checkBatch } from "../../core/audit/batches.ts";
import type { Samples } from "../../core/audit/samples.ts";
import { type Ledger, ledgerFrom } from "../../core/tables/ledger.ts";
import { answerWith } from "../../core/threads.ts";
import type { ToChecker } from "./threads.ts";

let ledger: Ledger;
let samples: Samples;

answerWith((message: ToChecker) => {
  if (!("ledger" in message)) return checkBatch(message, ledger, samples);
  [ledger, samples] = [ledgerFrom(message.ledger), message.samples];
  return [];
});
