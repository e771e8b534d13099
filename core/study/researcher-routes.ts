// Everything under /s/TOKEN.
import type { Context, Hono } from "hono";
import Papa from "papaparse";
import * as z from "zod";
import { sha256 } from "../digest.ts";
import type { Reader } from "./database.ts";
import { simulateStudy } from "./design/actor.ts";
import { turnsIn } from "./design/agents.ts";
import { agreementOf, meansOf, scoresOf, starsOf } from "./design/results.ts";
import { type Desk, parsed, Refused } from "./desk.ts";
import { render, type Site } from "./pages/layout.tsx";
import { type Results, researcherPage } from "./pages/researcher.tsx";
import { formOf } from "./reader-routes.ts";
import { ENGLISH } from "./words/english.ts";

const SIMULATED_READERS = 1_000;
const MAX_SEATS = 2_000;

const InviteForm = z.object({ after: z.coerce.number(), count: z.coerce.number().int().min(1).max(200) });

export function addResearcherRoutes(app: Hono, { db, shelf }: Desk, site: Site, origin?: string): void {
  const { agents } = site.study;
  const [token, home] = [db.researcherToken, `/s/${db.researcherToken}`];
  const forecast = scoresOf(agents, simulateStudy(shelf, SIMULATED_READERS));
  const simulator = starsOf(agents, forecast);

  function resultsOf(readers: Reader[]): Results {
    const scores = scoresOf(agents, readers);
    const rows = starsOf(agents, scores).map((stars, at) => ({
      agent: agents[at],
      stars,
      simulator: simulator[at],
    }));
    return {
      simulated: site.rehearsal,
      readers: scores.length,
      agents: rows,
      ...agreementOf(scores, meansOf(forecast)),
    };
  }

  function csv(context: Context, name: string, rowsOf: (reader: Reader) => object[]): Response {
    const rows = db.readers().flatMap((reader) =>
      rowsOf(reader).map((row) => ({
        simulated: site.rehearsal,
        user_id: db.userIdOf(reader.seat),
        ...reader.consent,
        ...row,
      })),
    );
    context.header(
      "content-disposition",
      `attachment; filename="${site.rehearsal ? "simulated-" : ""}${name}.csv"`,
    );
    // The mark tells Excel that it is UTF-8. The library's own pattern misses a formula with a line break in it.
    const text = Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r＝＋－＠]/ });
    return context.body(`\ufeff${text}\r\n`, 200, { "content-type": "text/csv; charset=utf-8" });
  }

  app.use("/s/:token/*", (context, next) => {
    // Hashes are compared, so that the time taken tells nothing of the token.
    if (sha256(context.req.param("token")) !== sha256(token)) throw new Refused(404, "unknown");
    return next();
  });
  app.get("/s/:token", (context) => {
    const readers = db.readers();
    const overview = { study: site.study, results: resultsOf(readers), readers, seats: db.seats, home };
    return context.html(
      render(
        { ...site, words: ENGLISH },
        researcherPage({ ...overview, origin: origin ?? new URL(context.req.url).origin }),
      ),
    );
  });
  app.get("/s/:token/results.json", (context) => context.json(resultsOf(db.readers())));
  app.get("/s/:token/answers.csv", (context) =>
    csv(context, "answers", ({ steps, order }) =>
      turnsIn(steps).flatMap(({ reading, chapter: { chapter_id }, answer }) =>
        answer
          ? [{ part: reading + 1, agent: order[reading], chapter_id, ...answer, tags: answer.tags.join(" ") }]
          : [],
      ),
    ),
  );
  app.get("/s/:token/library.csv", (context) =>
    csv(context, "library", ({ library }) =>
      library.map(({ rule, keys, mount, ...entry }) => ({
        ...entry,
        keys: keys.join(", "),
        mount: mount.join(" "),
        rule: rule && `${rule.direction} ${rule.axis}`,
      })),
    ),
  );
  app.post("/s/:token/invitations", async (context) => {
    const { after, count } = parsed(InviteForm, await formOf(context));
    if (db.seats + count > MAX_SEATS)
      return context.text(`A study may have up to ${MAX_SEATS} invitations.`, 413);
    // A form that is sent twice names a count that no longer holds.
    if (after === db.seats) db.invite(count);
    return context.redirect(home, 303);
  });
}
