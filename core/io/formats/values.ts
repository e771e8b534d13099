/// <reference lib="es2024.string" />
// Reads the values of fields as people and spreadsheets write them. Each function throws `BadRecord`.
import type { FileSettings } from "../../../schemas/file-settings.ts";
import { BadRecord } from "./faults.ts";

export type DecimalMark = FileSettings["decimal"];

const MAX_ID_LENGTH = 128;

/** How pandas, R, databases and spreadsheets write that there is no value. */
const MISSING = /^(|-|n\/?a|#n\/a|nan|null|none|\\n)$/i;

export function isMissing(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && MISSING.test(value.trim()));
}

/** Without spaces, and without the ="…" or the apostrophe that keeps a spreadsheet from reading a number. */
function bare(value: unknown): string {
  if (typeof value === "number") return String(value);
  if (typeof value !== "string") return "";
  // NFKC turns the full-width digits of a Chinese keyboard into plain ones.
  const text = value.normalize("NFKC").trim();
  if (text.startsWith('="') && text.endsWith('"')) return text.slice(2, -1);
  return text.startsWith("'") ? text.slice(1) : text;
}

/** An empty string where the field is absent. */
export function textOf(value: unknown, column: string): string {
  if (value === undefined || value === null) return "";
  if (typeof value === "number") return String(value);
  if (typeof value !== "string") throw new BadRecord(`${column} is not text`);
  if (!value.isWellFormed()) throw new BadRecord(`${column} has half of a surrogate pair`);
  return value;
}

const GROUPED = /^[1-9]\d{0,2}([,.' ’])\d{3}(\1\d{3})*$/;

/** Such as `8842281e` and `u_17`, which no rule below would change. */
const PLAIN_ID = /^(?:[\da-f]+|[A-Za-z]+[_-]?\d[\w-]*)$/;

const TOTAL = /^((grand |sub)?totals?|sum|合计|总计):?$/i;

/** Ids are compared as text, so that none is rounded. `17.0` and `1,017` are a spreadsheet's 17 and 1017. */
export function idOf(value: unknown, column: string): string {
  if (typeof value === "string" && value.length <= MAX_ID_LENGTH && PLAIN_ID.test(value)) return value;
  const id = bare(value);
  if (isMissing(id)) throw new BadRecord(`${column} is missing`);
  if (TOTAL.test(id)) throw new BadRecord("a row of totals");
  if (/^\d([.,]\d+)?e\+\d+$/i.test(id)) throw new BadRecord(`${column} was rounded to scientific notation`);
  if (id.length > MAX_ID_LENGTH || /[\p{Cc}\p{Cs}]/u.test(id)) throw new BadRecord(`${column} is not an id`);
  if (/^\d+[.,]0{1,2}$/.test(id)) return id.replace(/[.,]0+$/, "");
  return GROUPED.test(id) ? id.replace(/\D/g, "") : id;
}

/** As `idOf`, but `1.100` is not `1100`: taking two people for one would erase the wrong one. */
export function personIdOf(value: unknown, column: string): string {
  const id = idOf(value, column);
  return id !== value && /^\d+(\.\d{3})+$/.test(bare(value)) ? bare(value) : id;
}

/** A number too small to have a thousands separator, so that either mark is the decimal one. NaN if it is none. */
export function smallNumberOf(value: unknown): number {
  if (typeof value === "number") return value;
  const text = bare(value).replace(",", ".");
  return /^\+?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
}

/** Far above the ratings of the most read book, and small enough that sums of counts stay exact. */
const MAX_COUNT = 100_000_000;

export function countOf(value: unknown, column: string, decimal: DecimalMark): number {
  const text = bare(value);
  const separator = GROUPED.exec(text)?.[1];
  if (decimal === undefined && /^[1-9]\d{0,2}\.000$/.test(text)) {
    throw new BadRecord(`${column} ends in .000, which may be decimals or thousands (set \`decimal\`)`);
  }
  const grouped = separator !== undefined && separator !== decimal;
  const count = grouped ? Number(text.replace(/\D/g, "")) : smallNumberOf(withoutZeroDecimals(text));
  if (Number.isInteger(count) && count >= 0 && count <= MAX_COUNT) return count;
  throw new BadRecord(`${column} is not a count`);
}

/** 1,234.00 as 1234. */
function withoutZeroDecimals(text: string): string {
  const whole = text.replace(/[.,]0{1,2}$/, "");
  return whole !== text && GROUPED.test(whole) ? whole.replace(/\D/g, "") : text;
}

const YES = /^(true|t|yes|y|wahr|vrai|verdadero)$/i;
const NO = /^(false|f|no|n|falsch|faux|falso)$/i;

export function isYes(value: unknown): boolean {
  return typeof value === "boolean" ? value : smallNumberOf(value) === 1 || YES.test(bare(value));
}

export function isNo(value: unknown): boolean {
  return typeof value === "boolean" ? !value : smallNumberOf(value) === 0 || NO.test(bare(value));
}

/** Undefined where the value is missing. */
export function flagOf(value: unknown, column: string): boolean | undefined {
  if (isMissing(value)) return undefined;
  if (isYes(value) || isNo(value)) return isYes(value);
  throw new BadRecord(`${column} is neither true nor false`);
}

/** Only whether there is a date is ever used, so its spelling and its order of day and month cannot mislead. */
export function hasDate(value: unknown): boolean {
  return /[1-9]/.test(bare(value));
}
