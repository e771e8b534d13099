import { readFile } from "node:fs/promises";
import { Failure, messageOf } from "../../core/errors.ts";
import { MAX_SEATS, StudyDatabase } from "../../core/study/database.ts";
import { csvOf } from "../../core/study/sheets.ts";
import { loadStudy } from "../../core/study/study.ts";
import { type OutputOptions, printResult } from "../output.ts";
import { originOf } from "../study.ts";

const MAX_LABEL_LENGTH = 200;

type Options = OutputOptions & { count?: number; labels?: string; url?: string };

export async function run(path: string, options: Options): Promise<void> {
  const study = await loadStudy(path);
  const labels = options.labels === undefined ? [] : await readLabels(options.labels);
  const { count = labels.length } = options;
  if (count === 0 || (options.labels !== undefined && count !== labels.length))
    throw new Failure("bad_call", "give --count, or --labels with one line for each link");
  const db = new StudyDatabase(study.database);
  const origin = originOf(options.url) ?? db.known("origin");
  if (!origin)
    throw new Failure("bad_call", "the study has not been served yet, so its address is not known", {
      hint: "Give it as --url https://study.example.org.",
    });
  const readers =
    count <= MAX_SEATS && db.invite(Array.from({ length: count }, (_, at) => ({ label: labels[at] })));
  if (!readers) throw new Failure("bad_call", `a study may have up to ${MAX_SEATS} invitations`);
  const rows = readers.map(({ seat, label = "", token }) => ({
    user_id: db.userIdOf(seat),
    label,
    link: `${origin}/r/${token}`,
  }));
  printResult(options, rows, csvOf(rows).split("\r\n"));
}

async function readLabels(file: string): Promise<string[]> {
  const text = await readFile(file)
    .then((bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes))
    .catch((error: unknown) => {
      throw new Failure("bad_call", `cannot read the labels as UTF-8 text: ${messageOf(error)}`, { file });
    });
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  for (const [at, label] of lines.entries()) {
    const fault = label && faultOf(label, at, lines);
    if (fault) throw new Failure("bad_call", `line ${at + 1} ${fault}`, { file });
  }
  return lines.filter(Boolean);
}

function faultOf(label: string, at: number, lines: string[]): string | undefined {
  if (label.length > MAX_LABEL_LENGTH) return `is longer than ${MAX_LABEL_LENGTH} characters`;
  if (/[^\P{Cc}\t]/u.test(label)) return "has a control character";
  const first = lines.indexOf(label);
  return first < at ? `repeats line ${first + 1}` : undefined;
}
