import { Language } from "../../../schemas/common.ts";
import { AXES, type LibraryNovel } from "../../../schemas/novels.ts";
import type { Check } from "../../../schemas/quality.ts";
import { total } from "../../math/numbers.ts";
import { Correlation } from "../../math/statistics.ts";
import { check } from "./parts.ts";

const CHAPTERS_NEEDED = 500;

/** Check 13. Words and characters are different units, so log length is centred within each language. */
export function featuresCheck(novels: LibraryNovel[]): Check {
  const withLength = AXES.map((axis) => ({ axis, correlation: new Correlation() }));
  const pairs = AXES.flatMap((a, at) =>
    AXES.slice(at + 1).map((b) => ({ a, b, correlation: new Correlation() })),
  );
  for (const language of Language.options) {
    const chapters = novels.flatMap((novel) => (novel.language === language ? novel.chapters : []));
    const logLengths = chapters.map(({ length }) => Math.log(1 + length));
    const mean = total(logLengths) / chapters.length;
    chapters.forEach(({ content_features: features }, at) => {
      for (const { axis, correlation } of withLength) correlation.add(features[axis], logLengths[at] - mean);
      for (const { a, b, correlation } of pairs) correlation.add(features[a], features[b]);
    });
  }
  const [length, pair] = [strongest(withLength), strongest(pairs)];
  const size = { rows: length.correlation.count, needs: CHAPTERS_NEEDED };
  return check(
    13,
    "Features are length",
    {
      name: `Strongest correlation with log length (${length.axis})`,
      value: Math.abs(length.correlation.r),
      max: 0.3,
      ...size,
    },
    {
      name: `Strongest between axes (${pair.a}, ${pair.b})`,
      value: Math.abs(pair.correlation.r),
      max: 0.7,
      ...size,
    },
  );
}

function strongest<T extends { correlation: Correlation }>(measured: T[]): T {
  return measured.reduce((a, b) => (Math.abs(b.correlation.r) > Math.abs(a.correlation.r) ? b : a));
}
