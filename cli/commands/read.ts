import { readWarning } from "../../api/read.ts";
import type { StoreOptions } from "../../api/target.ts";
import { type SettingOptions, settingsOf } from "../file-settings.ts";
import { type OutputOptions, printResult, printWarning } from "../output.ts";
import { describeReception } from "../reception.ts";

type Options = OutputOptions &
  StoreOptions &
  SettingOptions & { release?: string; readers?: number; kind: string; novel?: number };

export async function run(path: string, options: Options): Promise<void> {
  const reception = await readWarning(path, { ...options, settings: settingsOf(options) }, printWarning);
  printResult(options, reception, describeReception(reception));
}
