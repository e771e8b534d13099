// Everything under /r/TOKEN. The token alone says whose request it is.
import type { Context, Hono } from "hono";
import * as z from "zod";
import { Language } from "../../schemas/common.ts";
import { ConsentForm, WriterConsentForm } from "../../schemas/pilot.ts";
import { digestOf, sha256 } from "../digest.ts";
import { Failure } from "../errors.ts";
import type { Reader } from "./database.ts";
import { type Desk, type Form, parsed, Refused } from "./desk.ts";
import { consentPage, dataPage, ownData, receiptPage, restPage } from "./pages/account.tsx";
import { type Page, render, type Site, type View } from "./pages/layout.tsx";
import { libraryPage } from "./pages/library.tsx";
import { stepPage } from "./pages/steps.tsx";
import { wordsFor } from "./words/words.ts";

const LanguageForm = z.object({ language: Language, at: z.enum(["", "/library", "/data"]) });
/** One who has a label or a participant id must say whether it stays, to pay them by. */
const DeleteForm = z.object({ sure: z.string(), identity: z.enum(["keep", "delete"]).optional() });

export function addReaderRoutes(app: Hono, desk: Desk, site: Site): void {
  const { db, shelf, closed } = desk;

  const proofOf = (token: string, id: string): string => db.keyed(`finished ${token} ${id}`).slice(0, 32);

  function viewOf(context: Context): View {
    const token = context.req.param("token") ?? "";
    const reader = db.reader(token);
    if (!reader)
      throw db.isErasing(token) && !db.scrub() ? new Refused(202, "erasing") : new Refused(404, "unknown");
    return {
      ...site,
      words: wordsFor(reader.language ?? site.study.language),
      home: `/r/${reader.token}`,
      reader,
      shelf,
      closed,
    };
  }

  function get(path: string, page: (view: View, context: Context) => Page): void {
    app.get(`/r/:token${path}`, (context) => {
      const view = viewOf(context);
      return context.html(
        render(
          view,
          view.reader.consent ? page(view, context) : closed ? restPage(view, "closed") : consentPage(view),
        ),
      );
    });
  }

  /** `work` gives the path to go on to. The reader is read after the body, so that nothing is saved over. */
  function post(
    path: string,
    work: (view: View, form: Form, context: Context) => string | undefined,
    early = false,
  ): void {
    app.post(`/r/:token${path}`, async (context) => {
      const form = await formOf(context);
      const view = viewOf(context);
      if (!view.reader.consent && !early) throw new Refused(409, "noConsent");
      return context.redirect(view.home + (work(view, form, context) ?? ""), 303);
    });
  }

  get("", (view, context) => {
    const step = desk.current(view.reader);
    return typeof step === "string"
      ? restPage(view, step)
      : stepPage(view, step, { asked: context.req.query("asked"), picks: context.req.queries("picks") });
  });
  get("/library", libraryPage);
  get("/data", (view, context) => dataPage(view, context.req.query("notice")));
  app.get("/r/:token/data.json", (context) => {
    const view = viewOf(context);
    context.header("content-disposition", 'attachment; filename="my-data.json"');
    return context.json(ownData(view, db.userIdOf(view.reader.seat)));
  });

  post("/consent", ({ reader }, form) => agree(desk, reader, form), true);
  post(
    "/language",
    ({ reader }, form) => {
      const { language, at } = parsed(LanguageForm, form);
      db.save({ ...reader, language });
      return at;
    },
    true,
  );
  post("/steps/:step{[0-9]+}", ({ reader }, form, { req }) => {
    const shown = req.query("shown");
    return void desk.answer(reader, Number(req.param("step")), shown ? Number(shown) : undefined, form);
  });
  post("/undo", ({ reader }, form) => void desk.undo(reader, Number(form.step)));
  post("/library/delete", ({ reader }, form) => {
    desk.deleteEntry(reader, parsed(z.object({ id: z.uuid() }), form).id);
    return "/library";
  });
  post("/library", ({ reader }, form) => {
    desk.saveEntry(reader, form);
    return "/library";
  });
  post("/permissions", ({ reader }, form) => {
    desk.consent(reader, form);
    return "/data?notice=saved";
  });
  post("/pause", ({ reader }, form) => void db.save({ ...reader, paused: Boolean(form.paused) }));
  app.post("/r/:token/delete", async (context) => {
    const { identity } = parsed(DeleteForm, await formOf(context));
    const view = viewOf(context);
    if (!identity && (view.reader.participant ?? view.reader.label)) throw new Refused(400, "badForm");
    if (!db.erase(view.reader, identity === "keep")) throw new Refused(503, "notErased");
    const isWiped = db.scrub();
    if (!isWiped)
      desk.report(
        new Failure(
          "store_failed",
          `a reader's deletion will finish when no other program is reading ${db.path}`,
        ),
      );
    const { token, finished, participant = "", language = site.study.language } = view.reader;
    if (finished && site.study.panel) {
      const id = site.study.panel.return_url ? participant : "";
      const query = new URLSearchParams({ id, language, proof: proofOf(token, id) });
      return context.redirect(`${view.home}/receipt?${query}`, 303);
    }
    const title = isWiped ? view.words.data.erased : view.words.refusals.erasing;
    return context.html(render(view, { title, body: null, erased: true }), isWiped ? 200 : 202);
  });
  // The address itself proves that they had finished, so nothing of them is kept for it.
  app.get("/r/:token/receipt", (context) => {
    const [token, { id = "", language, proof = "" }] = [context.req.param("token"), context.req.query()];
    if (sha256(proof) !== sha256(proofOf(token, id))) throw new Refused(404, "unknown");
    const home = `/r/${token}`;
    // They have begun again by the panel's link.
    if (db.has(token)) return context.redirect(home, 303);
    const own = { ...site, home, words: wordsFor(Language.catch(site.study.language).parse(language)) };
    const title = db.isErasing(token) ? own.words.refusals.erasing : own.words.data.erased;
    return context.html(render(own, receiptPage(own, title, id)));
  });
}

/** An old consent page, sent again, must not undo a later change of mind. If it differs, the reader is shown what stands. */
export function agree(desk: Desk, reader: Reader, form: Form): string {
  const { consent, may_prompt = false } = reader;
  if (!consent) desk.consent(reader, form);
  const given = { ...parsed(ConsentForm, form), ...parsed(WriterConsentForm, form) };
  return !consent || digestOf(given) === digestOf({ ...consent, may_prompt }) ? "" : "/data?notice=again";
}

export function formOf(context: Context): Promise<Form> {
  return context.req.parseBody({ all: true }).catch(() => {
    throw new Refused(400, "badForm");
  });
}
