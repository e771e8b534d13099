// The one open link of a study on a panel site: /p/TOKEN?<id_parameter>=ID. Nothing is stored before consent.
import type { Context, Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { Language } from "../../schemas/common.ts";
import { ParticipantId, type Study } from "../../schemas/pilot.ts";
import { sha256 } from "../digest.ts";
import { type StudyDatabase, secret } from "./database.ts";
import { type Desk, Refused } from "./desk.ts";
import { consentPage } from "./pages/account.tsx";
import { render, type Site } from "./pages/layout.tsx";
import { agree, formOf } from "./reader-routes.ts";
import { wordsFor } from "./words/words.ts";

const COOKIE = "browser";
const COOKIE_SECONDS = 90 * 86_400;

/** The panel site adds the participant's id at its end. */
export function panelLinkOf({ panel }: Study, db: StudyDatabase, origin: string): string | undefined {
  return panel && `${origin}/p/${db.panelToken}?${panel.id_parameter}=`;
}

export function addPanelRoutes(app: Hono, desk: Desk, site: Site): void {
  const [{ db, shelf }, { panel }] = [desk, site.study];
  if (!panel) return;

  /**
   * Other people may know a participant's id, so it opens nothing by itself. Their link is made from it and a secret of
   * the browser that they began in.
   */
  const arrive = (context: Context, browser: string) => {
    if (sha256(context.req.param("token") ?? "") !== sha256(db.panelToken)) throw new Refused(404, "unknown");
    const { data: participant } = ParticipantId.safeParse(context.req.query(panel.id_parameter)?.trim());
    if (!participant) throw new Refused(400, "noId");
    const token = db.keyed(`link ${browser} ${participant.toLowerCase()}`).slice(0, 36);
    const reader = db.reader(token);
    if (!reader && db.hasParticipant(participant)) throw new Refused(409, "begun");
    if (!reader && desk.closed) throw new Refused(409, "closed");
    const language = Language.catch(site.study.language).parse(context.req.query("language"));
    return { participant, token, reader, language };
  };

  app.get("/p/:token", (context) => {
    const browser = getCookie(context, COOKIE) ?? secret();
    const { participant, reader, language } = arrive(context, browser);
    if (reader) return context.redirect(`/r/${reader.token}`, 303);
    setCookie(context, COOKIE, browser, {
      path: "/p/",
      httpOnly: true,
      sameSite: "Lax",
      maxAge: COOKIE_SECONDS,
    });
    const inLanguage = (language: string): string =>
      `${context.req.path}?${new URLSearchParams({ [panel.id_parameter]: participant, language })}`;
    const view = { ...site, words: wordsFor(language), shelf, reader: { participant } };
    const joining = {
      browser,
      action: inLanguage(language),
      other: inLanguage(language === "en" ? "zh" : "en"),
    };
    return context.html(render(view, consentPage(view, joining)));
  });

  // The secret comes with the form, so that a browser without cookies can begin.
  app.post("/p/:token", async (context) => {
    const form = await formOf(context);
    if (typeof form.browser !== "string" || form.browser === "") throw new Refused(400, "badForm");
    const { participant, token, language, reader: known } = arrive(context, form.browser);
    const reader = known ?? db.invite([{ participant, token }])?.[0];
    if (!reader) throw new Refused(409, "closed");
    return context.redirect(`/r/${token}${agree(desk, { language, ...reader }, form)}`, 303);
  });
}
