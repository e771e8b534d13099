// Simulated readers who take a study through its routes, and know only what its pages tell them.
import { parseHTML } from "linkedom";
import { CHECK_RATING } from "../../schemas/pilot.ts";
import type { Actor } from "./design/actor.ts";

export type Send = (url: string, init?: RequestInit) => Promise<Response>;

export async function rehearse(actor: Actor, link: string, send: Send): Promise<void> {
  async function ask(url: string, fields?: [string, string | number][]): Promise<string> {
    const body = fields && new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
    const response = await send(url, body && { method: "POST", body, redirect: "manual" });
    if (response.status >= 400) throw new Error(`a rehearsal's request was answered with ${response.status}`);
    return response.text();
  }
  await ask(`${link}/consent`, [["may_train", "on"]]);
  for (;;) {
    // The rest of the page would take most of the time to parse.
    const [, rest = ""] = (await ask(link)).split('<form id="answer"');
    const form = parseHTML(`<form ${rest.slice(0, rest.indexOf(">"))}></form>`).document.querySelector(
      "form[data-kind]",
    );
    if (!form) return;
    const [kind, shown, action] = ["data-kind", "data-shows", "action"].map(
      (name) => form.getAttribute(name) ?? "",
    );
    const fields: [string, string | number][] = [];
    if (kind === "pair") fields.push(["choice", actor.choose(shown.split(" "))]);
    if (kind === "check") fields.push(["rating", CHECK_RATING]);
    if (kind === "review") fields.push(["action", "approve"]);
    if (kind === "turn") {
      const { rating, tags, dwell_ms } = actor.read(shown);
      fields.push(
        ["rating", rating ?? ""],
        ["dwell_ms", dwell_ms ?? ""],
        ...tags.map((tag): [string, string] => ["tags", tag]),
      );
    }
    await ask(new URL(action, link).href, fields);
  }
}
