// Everything under /s/TOKEN.
import type { Hono } from "hono";
import * as z from "zod";
import type { Course } from "../../schemas/pilot.ts";
import { sha256 } from "../digest.ts";
import { MAX_SEATS, type Reader } from "./database.ts";
import { canSimulate, simulateStudy } from "./design/actor.ts";
import { type Results, resultsOf } from "./design/results.ts";
import { type Desk, parsed, Refused } from "./desk.ts";
import { render, type Site } from "./pages/layout.tsx";
import { researcherPage } from "./pages/researcher.tsx";
import { panelLinkOf } from "./panel-routes.ts";
import { formOf } from "./reader-routes.ts";
import { csvOf, rushedAmong, SHEETS, standingsOf } from "./sheets.ts";
import { ENGLISH } from "./words/english.ts";

/** Enough for a share within about two points. */
const SIMULATED_READERS = 400;

const InviteForm = z.object({ after: z.coerce.number(), count: z.coerce.number().int().min(1).max(200) });

export function addResearcherRoutes(app: Hono, desk: Desk, site: Site, origin?: string): void {
  const [{ db, shelf }, { study, rehearsal: simulated }] = [desk, site];
  const [token, home] = [db.researcherToken, `/s/${db.researcherToken}`];
  let courses: Course[] | undefined;
  const forecast = (): Course[] =>
    (courses ??= canSimulate(shelf) ? simulateStudy(shelf, SIMULATED_READERS) : []);
  const resultsFrom = (readers: Reader[]): Results =>
    resultsOf(study.agents, readers, forecast, rushedAmong(desk, readers, simulated));

  app.use("/s/:token/*", (context, next) => {
    // Hashes are compared, so that the time taken tells nothing of the token.
    if (sha256(context.req.param("token")) !== sha256(token)) throw new Refused(404, "unknown");
    return next();
  });
  app.get("/s/:token", (context) => {
    const [readers, address] = [db.readers(), origin ?? new URL(context.req.url).origin];
    const page = researcherPage({
      site,
      home,
      closed: desk.closed,
      results: resultsFrom(readers),
      standings: standingsOf(desk, readers, simulated),
      links: readers.map(({ token }) => `${address}/r/${token}`),
      panelLink: panelLinkOf(study, db, address),
      seats: db.seats,
    });
    return context.html(render({ ...site, words: ENGLISH }, page));
  });
  app.get("/s/:token/results.json", (context) => context.json({ simulated, ...resultsFrom(db.readers()) }));
  for (const [name, rowsOf] of Object.entries(SHEETS)) {
    app.get(`/s/:token/${name}.csv`, (context) => {
      context.header(
        "content-disposition",
        `attachment; filename="${simulated ? "simulated-" : ""}${name}.csv"`,
      );
      // The mark tells Excel that it is UTF-8.
      const text = `\ufeff${csvOf(rowsOf(desk, simulated).map((row) => ({ simulated, ...row })))}\r\n`;
      return context.body(text, 200, { "content-type": "text/csv; charset=utf-8" });
    });
  }
  app.post("/s/:token/invitations", async (context) => {
    const { after, count } = parsed(InviteForm, await formOf(context));
    // A form that is sent twice names a count that no longer holds.
    if (after === db.seats && !db.invite(Array(count).fill({})))
      return context.text(`A study may have up to ${MAX_SEATS} invitations.`, 413);
    return context.redirect(home, 303);
  });
  app.post("/s/:token/paid", async (context) => {
    parsed(z.object({ sure: z.string() }), await formOf(context));
    db.forgetIdentities();
    if (!db.scrub())
      return context.text("They are wiped from the file once no other program is reading it.", 202);
    return context.redirect(home, 303);
  });
}
