import { digestOf } from "../digest.ts";

/** A generated row is named by its content, so one id means one row in any release. */
export function rowId(row: object): string {
  return `g_${digestOf({ ...row, row_id: undefined }).slice(0, 20)}`;
}
