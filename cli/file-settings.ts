import { parseDocument } from "yaml";
import { Failure } from "../core/errors.ts";
import { FileSettings } from "../schemas/file-settings.ts";

export type SettingOptions = { encoding?: string; language?: string; set?: string[] };

export function settingsOf({ encoding, language, set = [] }: SettingOptions): FileSettings {
  const pairs = set.map((pair) => /^([^=]+)=(.*)$/s.exec(pair)?.slice(1) ?? [pair, ""]);
  const parsed = FileSettings.safeParse({
    encoding,
    language,
    ...Object.fromEntries(
      pairs.map(([key, value]) => [key, /^\{.*\}$/s.test(value) ? parseDocument(value).toJS() : value]),
    ),
  });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
  throw new Failure("bad_call", problems.join("; "), {
    hint: `The settings are ${Object.keys(FileSettings.shape).join(", ")}. Give each as --set key=value.`,
  });
}
