// The events that name no chapter of the build. Only this stage can tell, and it quarantines them by position.
import type { PlacedEvent } from "../../../schemas/personal.ts";
import { keys } from "../../io/store/layout.ts";
import { valuesOf } from "../../io/store/objects.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import type { LogFile } from "../../sources/reader-events/shares.ts";
import type { LabelInput } from "./run.ts";
import type { Labelled } from "./stage.ts";

export class Refusals {
  /** By file and then by reason. */
  readonly #lines = new Map<number, Map<string, number[]>>();

  readonly add = ({ file, line }: PlacedEvent, reason: string): void => {
    const reasons = this.#lines.get(file) ?? new Map<string, number[]>();
    this.#lines.set(file, reasons);
    if (!reasons.get(reason)?.push(line)) reasons.set(reason, [line]);
  };

  async save(input: LabelInput, workspace: Workspace, taskKey: string): Promise<Labelled["refused"]> {
    const refused: Labelled["refused"] = [];
    let number = 0;
    for await (const { name, sha256 } of valuesOf<LogFile>(workspace.store.read(input.files.key))) {
      const reasons = [...(this.#lines.get(number++) ?? [])];
      if (reasons.length === 0) continue;
      const texts = reasons.flatMap(([reason, lines]) => {
        refused.push({ file: name, reason, count: lines.length, line: lines.sort((a, b) => a - b)[0] });
        return lines.map((line) => `${JSON.stringify({ line, reason })}\n`);
      });
      await workspace.saveAt(keys.home(input.source_id) + keys.quarantine(sha256, taskKey), texts.join(""));
    }
    return refused;
  }
}
