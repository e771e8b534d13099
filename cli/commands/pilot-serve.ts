import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { digestOf } from "../../core/digest.ts";
import { Failure, messageOf, problemsOf } from "../../core/errors.ts";
import { parseHttpUrl } from "../../core/io/download/urls.ts";
import { describeProblem } from "../../core/problem-text.ts";
import { pilotApp } from "../../core/study/app.ts";
import { IN_MEMORY, StudyDatabase } from "../../core/study/database.ts";
import { Actor, castOf } from "../../core/study/design/actor.ts";
import { Desk } from "../../core/study/desk.ts";
import { type OutputOptions, printNote, printResult } from "../output.ts";
import { openDisplay } from "../progress.ts";
import { openStudy } from "../study.ts";

type Options = OutputOptions & { host: string; port: number; url?: string; rehearse?: number };

export async function run(path: string, options: Options): Promise<void> {
  const { host, port, url, rehearse } = options;
  const origin = url === undefined ? undefined : parseHttpUrl(url)?.origin;
  if (url !== undefined && origin !== url.replace(/\/$/, ""))
    throw new Failure("bad_call", "--url must be an address with no path, such as https://study.example.org");
  const { study, shelf } = await openStudy(path);
  if (study.contact === "" && !rehearse)
    throw new Failure(
      "bad_call",
      "the study has no contact, and readers must be told whom they are trusting",
      { file: path },
    );
  if (study.model && rehearse)
    throw new Failure("bad_call", "a rehearsal reads the novels' own chapters", {
      hint: "Leave `model` out for it.",
    });

  const db = new StudyDatabase(rehearse ? IN_MEMORY : study.database);
  const design = digestOf({
    ...shelf.design,
    model: study.model && [study.model.name, study.chapter_tokens],
  });
  if (db.fact("design", design, !db.readers().some(({ consent }) => consent)) !== design) {
    throw new Failure("bad_call", "the study's design has changed since its first reader began", {
      file: path,
      hint: "Put it back, or copy the file under another name for a new study.",
    });
  }
  // A kill may have come between an erasure and this.
  db.scrub();
  const report = (error: unknown): void => {
    for (const line of problemsOf(error).flatMap((problem) => describeProblem(problem, options.debug)))
      printNote(line);
  };
  const writer =
    study.model && (await import("../../core/study/writer.ts")).writerOf(study, study.model, shelf, db);
  const app = pilotApp(new Desk(db, shelf, report, writer), study, { rehearsal: Boolean(rehearse), origin });
  const server = serve({ fetch: app.fetch, hostname: host, port });
  await once(server, "listening").catch((error: unknown) => {
    throw new Failure("bad_call", `cannot listen: ${messageOf(error)}`, {
      hint: "Choose another --port or --host.",
    });
  });
  const local = `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;

  if (rehearse) {
    const [cast, rehearsal] = [
      castOf(shelf, "pilot rehearsal"),
      await import("../../core/study/rehearsal.ts"),
    ];
    db.invite(rehearse);
    const display = await openDisplay();
    for (const [done, { seat, token }] of db.readers().entries()) {
      await rehearsal.rehearse(new Actor(shelf, cast, seat), `${local}/r/${token}`, async (address, init) =>
        app.request(address, init),
      );
      display.show({ stage: "rehearsal", total: rehearse, run: done + 1, reused: 0, failed: 0 });
    }
  }
  if (!origin && !/^(127\.|localhost$|::1$)/.test(host))
    printNote("Links and answers cross the network unencrypted. Put HTTPS in front: see docs/pilot.md.");
  const link = `${origin ?? local}/s/${db.researcherToken}`;
  printResult(options, { link, database: rehearse ? null : study.database, simulated: Boolean(rehearse) }, [
    rehearse
      ? `A rehearsal with ${rehearse} simulated readers. Nothing is kept.`
      : `Answers are kept in ${study.database}.`,
    `Your secret link, for invitations and results: ${link}`,
    "Ctrl-C stops the server.",
  ]);
}
