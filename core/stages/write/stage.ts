// Has a language model write chapters for simulated readers, if the manifest has `writing`.
import * as z from "zod";
import { Count } from "../../../schemas/common.ts";
import { retainedFrom } from "../../../schemas/personal.ts";
import { READER_KEY, releasedModel, releasedSettings, WritingSettings } from "../../../schemas/writing.ts";
import { keys } from "../../io/store/layout.ts";
import { maySendFrom, usedSources } from "../../licensing/requirements.ts";
import { sumOf } from "../../math/numbers.ts";
import { CALIBRATE } from "../calibrate/stage.ts";
import { readerIn } from "../describe/stage.ts";
import { MERGE, mergedSources } from "../merge/stage.ts";
import { PARSE } from "../parse/stage.ts";
import type { RunView, Stage } from "../stage.ts";
import { Documents, Parts, resultOf, resultsOf, unlessReused } from "../stage.ts";
import { TABULATE } from "../tabulate/stage.ts";
import { TRAIN, trainedWeights } from "../train/stage.ts";
import type { WriteInput } from "./run.ts";
import { tokensExpected } from "./tokens.ts";

const TOKENS_A_SECOND = 1_000;

export const WRITE: Stage<WriteInput, Parts & Documents & { verdicts_missing: number }> = {
  name: "write",
  phase: "derive",
  reads: [PARSE, MERGE, CALIBRATE, TABULATE, TRAIN],
  releases: ["parts", "documents"],
  settings: {
    key: "writing",
    schema: WritingSettings,
    released: (value) => releasedSettings(WritingSettings.parse(value)),
  },
  large: true,
  access: { read: [`${keys.requests("*")}*`], write: [`${keys.answers()}*`, `${keys.answers("*")}*`] },
  secrets: ["WRITER_KEY", "JUDGE_KEY", READER_KEY],
  result: z.object({ ...Parts.shape, ...Documents.shape, verdicts_missing: Count.default(0) }),
  // One task sends every request. So one budget sees them all, and only one function is paid for waiting.
  async plan(view) {
    const settings = settingsIn(view);
    if (!settings) return [];
    const [{ world }, weights] = [await resultOf(view, CALIBRATE), await trainedWeights(view)];
    const parts = (await resultsOf(view, TABULATE)).flatMap(({ parts }) =>
      parts.filter(({ table }) => table === "chapters"),
    );
    const sendable = usedSources(view.request.manifest)
      .filter(maySendFrom)
      .map(({ id }) => id);
    const logs = await logsOf(view, settings);
    const reader = readerIn(view)?.model;
    const identity = {
      reader: reader && releasedModel(reader),
      world: world.sha256,
      weights: weights?.sha256,
      parts: parts.map((part) => part.content_sha256),
      settings: releasedSettings(settings),
      sendable,
      logs,
    };
    return [{ input: { world, weights, parts, sendable, logs, settings, reader }, identity }];
  },
  estimate(outlook) {
    const settings = settingsIn(outlook.view);
    if (!settings) return {};
    const expected =
      outlook.planned && outlook.pending.length === 0
        ? 0
        : tokensExpected(settings, Boolean(readerIn(outlook.view)));
    const seconds = Math.min(expected, settings.max_tokens) / TOKENS_A_SECOND;
    return { ...unlessReused(outlook, 1, seconds), tokens: { expected, budget: settings.max_tokens } };
  },
  assumes: `A language model reads and writes ${TOKENS_A_SECOND} tokens a second.`,
};

export async function verdictsMissing(view: RunView): Promise<number> {
  return sumOf(await resultsOf(view, WRITE), ({ verdicts_missing }) => verdicts_missing);
}

function settingsIn({ request }: RunView): WritingSettings | undefined {
  return WritingSettings.optional().parse(request.manifest.writing);
}

async function logsOf(view: RunView, { edits_from }: WritingSettings): Promise<WriteInput["logs"]> {
  const sources = usedSources(view.request.manifest).filter(({ id }) => edits_from.includes(id));
  const merged = sources.length > 0 ? await mergedSources(view) : undefined;
  return sources.map((source) => ({
    source_id: source.id,
    consent: source.consent ?? {},
    retained_from: retainedFrom(source),
    shares: merged?.get(source.id)?.shares ?? [],
    requests: view.request.files.find(({ source_id }) => source_id === source.id)?.personal?.requests,
  }));
}
