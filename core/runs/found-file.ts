import type { UsedSource } from "../../schemas/manifest.ts";
import type { RequestedFile } from "../../schemas/request.ts";
import { Failure } from "../errors.ts";
import type { LocalInput } from "../manifest/folders.ts";

/** `stored` says that raw/ has the file. Otherwise `local` is where this machine has it, if it does. */
export type FoundFile = {
  file: RequestedFile;
  stored: boolean;
  local?: string;
  pack?: LocalInput["pack"];
  personal?: UsedSource;
};

export function changedMeanwhile(path: string): Failure {
  return new Failure("bad_input", `${path} changed while the build was reading it`, {
    hint: "Wait until whatever writes it has finished, then build again.",
  });
}
