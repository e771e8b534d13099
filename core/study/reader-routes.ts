// Everything under /r/TOKEN. The token alone says whose request it is.
import type { Context, Hono } from "hono";
import * as z from "zod";
import { Language } from "../../schemas/common.ts";
import { ConsentForm } from "../../schemas/pilot.ts";
import { Failure } from "../errors.ts";
import { type Desk, type Form, parsed, Refused } from "./desk.ts";
import { consentPage, dataPage, ownData, refusalPage, restPage } from "./pages/account.tsx";
import { type Page, render, type Site, type View } from "./pages/layout.tsx";
import { libraryPage } from "./pages/library.tsx";
import { stepPage } from "./pages/steps.tsx";
import { wordsFor } from "./words/words.ts";

const LanguageForm = z.object({ language: Language, at: z.enum(["", "/library", "/data"]) });

export function addReaderRoutes(app: Hono, desk: Desk, site: Site): void {
  const { db, shelf } = desk;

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
    };
  }

  function get(path: string, page: (view: View, context: Context) => Page): void {
    app.get(`/r/:token${path}`, (context) => {
      const view = viewOf(context);
      return context.html(render(view, view.reader.consent ? page(view, context) : consentPage(view)));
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
    const step = view.reader.paused ? "paused" : desk.current(view.reader);
    return typeof step === "string"
      ? restPage(view, step)
      : stepPage(view, step, context.req.query("q") ?? "");
  });
  get("/library", libraryPage);
  get("/data", (view, context) => dataPage(view, context.req.query("saved") !== undefined));
  app.get("/r/:token/data.json", (context) => {
    const view = viewOf(context);
    context.header("content-disposition", 'attachment; filename="my-data.json"');
    return context.json(ownData(view, db.userIdOf(view.reader.seat)));
  });

  // An old consent page, sent again, must not undo a later change of mind.
  post(
    "/consent",
    ({ reader }, form) => void (reader.consent || desk.consent(reader, parsed(ConsentForm, form))),
    true,
  );
  post(
    "/language",
    ({ reader }, form) => {
      const { language, at } = parsed(LanguageForm, form);
      db.save({ ...reader, language });
      return at;
    },
    true,
  );
  post(
    "/steps/:step{[0-9]+}",
    ({ reader }, form, context) => void desk.answer(reader, Number(context.req.param("step")), form),
  );
  post("/library", ({ reader }, form) => {
    desk.saveEntry(reader, form);
    return "/library";
  });
  post("/permissions", ({ reader }, form) => {
    desk.consent(reader, parsed(ConsentForm, form));
    return "/data?saved";
  });
  post("/pause", ({ reader }, form) => void db.save({ ...reader, paused: Boolean(form.paused) }));
  app.post("/r/:token/delete", async (context) => {
    parsed(z.object({ sure: z.string() }), await formOf(context));
    const view = viewOf(context);
    if (!db.erase(view.reader)) throw new Refused(503, "notErased");
    if (!db.scrub()) {
      desk.report(
        new Failure(
          "store_failed",
          `a reader's deletion will finish when no other program is reading ${db.path}`,
        ),
      );
      return context.html(
        render(view, { ...refusalPage(view, view.words.refusals.erasing, []), erased: true }),
        202,
      );
    }
    return context.html(render(view, { title: view.words.data.erased, body: null, erased: true }));
  });
}

export function formOf(context: Context): Promise<Form> {
  return context.req.parseBody({ all: true }).catch(() => {
    throw new Refused(400, "badForm");
  });
}
