// The spellings of a date without its time of day.
import type { DateOrder } from "../../../schemas/file-settings.ts";
import { Failure } from "../../errors.ts";

export type Day = { year: number; month: number; day: number };

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;

const YEAR_FIRST = /^(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const NAMED =
  /^(?:(\d\d?)(?:st|nd|rd|th)?[ ./-]+([a-z]{3})[a-z]*|([a-z]{3})[a-z]*[ ./-]+(\d\d?)(?:st|nd|rd|th)?)[ ,./-]+(\d{4}|\d\d)$/i;

export class OrderUnknown extends Failure {
  constructor() {
    super("bad_input", "its dates may have the day or the month first, and none of them settles which", {
      hint: "Give the source `date_order: dmy` if 01/02/2025 is in February, or `date_order: mdy` if it is in January.",
    });
  }
}

/** Undefined for text that is no date. Its numbers may still be out of range. */
export function dateIn(text: string, order: DateOrder | undefined): Day | undefined {
  const plain = text.replace(WEEKDAY, "");
  const [, ...parts] = YEAR_FIRST.exec(plain) ?? [];
  if (parts.length > 0) return dayOf(parts[0], parts[1], parts[2]);
  const [, first, separator, second, year] = YEAR_LAST.exec(plain) ?? [];
  if (year) {
    // Wherever dates have full stops, the day comes first.
    const isEvident = separator === "." || Number(first) === Number(second);
    const settled = order ?? (isEvident ? "dmy" : orderProvedBy(plain));
    if (settled === "either") throw new OrderUnknown();
    if (settled === "ymd") return dayOf(first, second, year);
    return settled === "dmy" ? dayOf(year, second, first) : dayOf(year, first, second);
  }
  const named = NAMED.exec(plain);
  if (!named) return;
  const [, day = named[4], month = named[3]] = named;
  return dayOf(named[5], MONTHS.indexOf(month.toLowerCase()) + 1, day);
}

/** For a date such as 01/02/2025: the only order that makes it a date, or "either". */
function orderProvedBy(text: string): DateOrder | "either" | undefined {
  const [, first, , second, year] = YEAR_LAST.exec(text.replace(WEEKDAY, "")) ?? [];
  if (!year) return;
  const [dayFirst, monthFirst] = [Number(second) <= 12, Number(first) <= 12];
  return dayFirst === monthFirst ? "either" : dayFirst ? "dmy" : "mdy";
}

/** Watches a file's dates for what settles their order. */
export class OrderWitness {
  #proved: DateOrder | "either" | undefined;
  /** Of dates such as 25/01/31, which may have the year at either end. */
  readonly #firsts = new Set<string>();
  readonly #lasts = new Set<string>();

  see(text: string): void {
    if (this.#proved === undefined || this.#proved === "either")
      this.#proved = orderProvedBy(text) ?? this.#proved;
    const [, first, last] = /^(\d\d)[-/]\d\d?[-/](\d\d?)$/.exec(text) ?? [];
    if (first) this.#firsts.add(first);
    if (last) this.#lasts.add(last);
  }

  /** Whether later dates may yet change `order`. */
  get isInDoubt(): boolean {
    return this.#proved === "either" || (this.#proved === "dmy" && this.#firsts.size === 1);
  }

  /** A log's year changes less often than its day. */
  get order(): DateOrder | undefined {
    if (this.#proved === "dmy" && this.#firsts.size === 1 && this.#lasts.size > 1) return "ymd";
    return this.#proved === "either" ? undefined : this.#proved;
  }
}

function dayOf(year: string, month: string | number, day: string): Day {
  return { year: Number(year) + (year.length === 2 ? 2000 : 0), month: Number(month), day: Number(day) };
}
