import { follow, withErasure } from "../../api/build.ts";
import { redrive } from "../../api/resume.ts";
import { openTarget, type StoreOptions } from "../../api/target.ts";
import { type OutputOptions, printNote, printResult } from "../output.ts";
import { openDisplay } from "../progress.ts";
import { nextSteps, printSummary } from "../summary.ts";

export async function run(
  id: string,
  options: OutputOptions & StoreOptions & { detach?: boolean },
): Promise<void> {
  const target = await openTarget(options);
  const ended = await redrive(target, id);
  const lines = [
    `Resumed run ${id}. It goes on in AWS without this command.`,
    ...nextSteps(id, target, options),
  ];
  if (options.detach) return printResult(options, { run: id, state: "running" }, lines);
  for (const line of lines) printNote(line);
  const display = await openDisplay();
  try {
    const built = await follow({ target, options: { onProgress: display.show } }, id, ended());
    printSummary(await withErasure(target, built), options);
  } finally {
    display.close();
  }
}
