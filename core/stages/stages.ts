import { CALIBRATE } from "./calibrate/stage.ts";
import { CHECK } from "./check/stage.ts";
import { COMMIT } from "./commit/stage.ts";
import { DESCRIBE } from "./describe/stage.ts";
import { EVALUATE } from "./evaluate/stage.ts";
import { FETCH } from "./fetch/stage.ts";
import { LABEL } from "./label/stage.ts";
import { MATCH } from "./match/stage.ts";
import { MERGE } from "./merge/stage.ts";
import { PARSE } from "./parse/stage.ts";
import { REALITY } from "./reality/stage.ts";
import { SEAL } from "./seal/stage.ts";
import { SIFT } from "./sift/stage.ts";
import { SIMULATE } from "./simulate/stage.ts";
import { SPLIT } from "./split/stage.ts";
import type { Stage } from "./stage.ts";
import { TABULATE } from "./tabulate/stage.ts";
import { TRAIN } from "./train/stage.ts";
import { UPLOAD } from "./upload/stage.ts";
import { WRITE } from "./write/stage.ts";
/** The pipeline, in order. The `plan` function runs before each stage and lists its tasks. */
export const STAGES: Stage[] = [
  FETCH,
  SPLIT,
  PARSE,
  DESCRIBE,
  MERGE,
  MATCH,
  SIFT,
  CALIBRATE,
  LABEL,
  TABULATE,
  SIMULATE,
  TRAIN,
  WRITE,
  EVALUATE,
  REALITY,
  CHECK,
  SEAL,
  UPLOAD,
  COMMIT,
];
