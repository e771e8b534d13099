// The built-in writer as an outside program, so that it plays by the same rules as any other.
import { enteredNovelist } from "../../core/agents/writing/entered.ts";
import { modelAt, openModel } from "../../core/io/models/open.ts";
import type { WriteStart } from "../../schemas/agent-protocol.ts";
import { reportError } from "../output.ts";
import { serve } from "./serve.ts";

try {
  const { WRITER_ENDPOINT = "", WRITER_MODEL } = process.env;
  const model = openModel(await modelAt(WRITER_ENDPOINT, WRITER_MODEL, "WRITER_KEY"));
  await serve((start: WriteStart) => enteredNovelist(start, model));
  await model.close();
} catch (error) {
  process.exit(reportError(error, {}));
}
