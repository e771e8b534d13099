import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { Failure, messageOf, problemsOf } from "../../core/errors.ts";
import { Budget } from "../../core/io/models/budget.ts";
import { describeProblem } from "../../core/problem-text.ts";
import { pilotApp } from "../../core/study/app.ts";
import { IN_MEMORY, MAX_SEATS, StudyDatabase } from "../../core/study/database.ts";
import { Actor, castOf } from "../../core/study/design/actor.ts";
import { minutesLeft } from "../../core/study/design/minutes.ts";
import { Desk } from "../../core/study/desk.ts";
import { panelLinkOf } from "../../core/study/panel-routes.ts";
import { type Launch, launchOf } from "../agent/launch.ts";
import { type OutputOptions, printNote, printResult } from "../output.ts";
import { openDisplay } from "../progress.ts";
import { fixDesign, openStudy, originOf } from "../study.ts";
import { writersOf } from "../study-writers.ts";

type Options = OutputOptions & { host: string; port: number; url?: string; rehearse?: number };

export async function run(path: string, options: Options): Promise<void> {
  const { host, port, url, rehearse } = options;
  const origin = originOf(url);
  const { study, shelf } = await openStudy(path);
  if (study.contact === "" && !rehearse)
    throw new Failure(
      "bad_call",
      "the study has no contact, and readers must be told whom they are trusting",
      { file: path },
    );
  if (shelf.writing && rehearse)
    throw new Failure("bad_call", "a rehearsal reads the novels' own passages", {
      hint: "Leave out `model`, and the agents that write, for it.",
    });
  if (rehearse && rehearse > MAX_SEATS)
    throw new Failure("bad_call", `a study may have up to ${MAX_SEATS} readers`);

  const launches = new Map<string, Launch>();
  for (const [name, file] of Object.entries(study.writers ?? {})) launches.set(name, await launchOf(file));

  const db = new StudyDatabase(rehearse ? IN_MEMORY : study.database);
  const closed = fixDesign(db, { study, shelf, launches }, path);
  // A kill may have come between an erasure and this.
  db.scrub();
  const report = (error: unknown): void => {
    for (const line of problemsOf(error).flatMap((problem) => describeProblem(problem, options.debug)))
      printNote(line);
  };
  const budget = new Budget(study.max_tokens, Number(db.fact("tokens", "0")));
  const writer = shelf.writing && !closed ? await writersOf(study, launches, shelf, db, budget) : undefined;
  const listener =
    study.reader && !closed && !rehearse
      ? await (await import("../../core/study/listener.ts")).listenerOf(study.reader.model, budget, db)
      : undefined;
  const app = pilotApp(new Desk(db, shelf, report, { writer, listener }, closed), study, {
    rehearsal: Boolean(rehearse),
    origin,
  });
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
    db.invite(Array(rehearse).fill({}));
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
  // For `pilot invite`.
  const address = db.fact("origin", origin ?? local, true);
  const [link, panel_link] = [`${address}/s/${db.researcherToken}`, panelLinkOf(study, db, address)];
  printResult(
    options,
    { link, panel_link, database: rehearse ? null : study.database, simulated: Boolean(rehearse) },
    [
      rehearse
        ? `A rehearsal with ${rehearse} simulated readers. Nothing is kept.`
        : `Answers are kept in ${study.database}.`,
      closed
        ? "An earlier version began this study. It takes no more answers, but its readers can reach their data."
        : `It takes a reader about ${minutesLeft(shelf)} minutes.`,
      ...(panel_link ? [`The panel site's link, which must end with a participant's id: ${panel_link}`] : []),
      `Your secret link, for invitations and results: ${link}`,
      "Ctrl-C stops the server.",
    ],
  );
}
