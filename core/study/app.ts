// The pilot's web app: the middleware that every request passes.
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { Language } from "../../schemas/common.ts";
import type { Study } from "../../schemas/pilot.ts";
import { type Desk, type Form, Refused } from "./desk.ts";
import { refusalPage } from "./pages/account.tsx";
import { POLICY, render } from "./pages/layout.tsx";
import { addPanelRoutes } from "./panel-routes.ts";
import { addReaderRoutes, formOf } from "./reader-routes.ts";
import { addResearcherRoutes } from "./researcher-routes.ts";
import { wordsFor } from "./words/words.ts";

/** Two texts of the greatest length in Chinese, as a form encodes them, and more. */
const MAX_BODY_BYTES = 64 * 1024;
const REQUESTS_A_MINUTE = 240;

const TYPED = ["comment", "edit", "asked", "title", "content", "keys"];

const HEADERS = {
  "content-security-policy": POLICY,
  "cache-control": "no-store",
  // The address is the secret.
  "referrer-policy": "no-referrer",
  "x-robots-tag": "noindex",
  "x-content-type-options": "nosniff",
};

/** `origin` is the address that readers are given, where it is not the one that the server sees. */
export function pilotApp(
  desk: Desk,
  study: Study,
  { rehearsal = false, origin }: { rehearsal?: boolean; origin?: string },
): Hono {
  const { db } = desk;
  const site = { study, rehearsal, words: wordsFor(study.language) };
  const [app, limiter] = [
    new Hono({ strict: false }),
    new RateLimiterMemory({ points: REQUESTS_A_MINUTE, duration: 60 }),
  ];
  const open = [db.researcherToken, db.panelToken];
  const tokenIn = (path: string): string => path.split("/")[2] ?? "";

  app.use(async (context, next) => {
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    // By link and not by address, which a class or a proxy shares. All unknown links have one allowance.
    const token = tokenIn(context.req.path);
    await limiter.consume(open.includes(token) || db.has(token) ? token : "").catch((refusal: unknown) => {
      if (refusal instanceof RateLimiterRes)
        context.header("retry-after", String(Math.ceil(refusal.msBeforeNext / 1000)));
      throw new Refused(429, "tooOften");
    });
    await next();
  });
  app.use(
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError() {
        throw new Refused(413, "tooLong");
      },
    }),
  );
  addReaderRoutes(app, desk, site);
  addPanelRoutes(app, desk, site);
  addResearcherRoutes(app, desk, site, origin);
  app.all("*", () => {
    throw new Refused(404, "unknown");
  });
  app.onError(async (error, context) => {
    if (!(error instanceof Refused)) desk.report(error);
    const { status, reason } = error instanceof Refused ? error : new Refused(500, "broken");
    const reader = status === 500 ? undefined : db.reader(tokenIn(context.req.path));
    // Whatever was typed is shown back. A body that is too large is not read.
    const length = Number(context.req.header("content-length"));
    const form: Form = !(length <= MAX_BODY_BYTES) ? {} : await formOf(context).catch((): Form => ({}));
    const unsaved = TYPED.map((name) => form[name]).filter(
      (text): text is string => typeof text === "string" && text !== "",
    );
    const language = reader?.language ?? Language.catch(study.language).parse(context.req.query("language"));
    // One who has no row has no menu, so their language is in the address.
    const query = new URLSearchParams({ ...context.req.query(), language: language === "en" ? "zh" : "en" });
    const other = !reader && (context.req.method === "GET" || reason === "begun") ? `?${query}` : undefined;
    const own = {
      ...site,
      words: wordsFor(language),
      home: reader && `/r/${reader.token}`,
    };
    return context.html(render(own, refusalPage(own, reason, unsaved, other)), status);
  });
  return app;
}
