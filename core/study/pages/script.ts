// Every page works without this. It keeps each form's draft in the browser, sends it until it is heard, and counts dwell.
export const SCRIPT = `
const status = document.getElementById("status");
const home = document.body.dataset.home;
const attempt = (work) => { try { return work(); } catch {} };
const keys = () => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(home))) ?? [];
// A browser that refuses storage still has the drafts of this page.
const held = new Map();
const read = (key) => attempt(() => JSON.parse(localStorage.getItem(key))) ?? held.get(key);
const write = (key, value) => { held.set(key, value); attempt(() => localStorage.setItem(key, JSON.stringify(value))); };
const drop = (key) => { held.delete(key); attempt(() => localStorage.removeItem(key)); };
const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));
if (document.body.dataset.erased) keys().forEach(drop);
addEventListener("pageshow", (event) => event.persisted && location.reload());

// The second of two quick taps must not answer the next screen.
const buttons = document.querySelectorAll("main button:enabled");
for (const button of buttons) button.disabled = true;
setTimeout(() => { for (const button of buttons) button.disabled = false; }, 600);

// A draft is { fields, button }, and has a button from when it is sent until the server has answered.
const busy = new Set();
async function send(key) {
  if (busy.has(key)) return false;
  busy.add(key);
  const [action] = key.split(" ");
  try {
    for (let wait = 500, draft = read(key); draft?.button; draft = read(key)) {
      const body = new URLSearchParams([...draft.fields, ...draft.button]);
      const sent = { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout(15000) };
      const response = await fetch(action, sent).catch(() => null);
      const isChanged = JSON.stringify(read(key) ?? draft) !== JSON.stringify(draft);
      if (response?.type === "opaqueredirect") {
        if (isChanged) continue;
        status.textContent = "";
        // An answer settles every form of its screen.
        for (const other of [key, ...keys()])
          if (other === key || (action.includes("/steps/") && other.startsWith(action + " "))) drop(other);
        return true;
      }
      const page = response && response.status !== 429 && response.status < 500 && (await response.text().catch(() => ""));
      if (page) {
        // The server's own page says why, and shows what was typed.
        write(key, { fields: (read(key) ?? draft).fields });
        const [title, ...rest] = new DOMParser().parseFromString(page, "text/html").querySelectorAll("h1, h1 ~ :not(#status)");
        status.replaceChildren(title?.textContent ?? response.statusText, ...rest);
        return false;
      }
      status.textContent = status.dataset.sending;
      await pause(wait);
      wait = Math.min(2 * wait, 8000);
    }
  } finally {
    busy.delete(key);
  }
}

function measure(form) {
  for (const field of form.querySelectorAll("[data-most]")) {
    const { length } = field.value.trim();
    const message = length > field.dataset.most ? field.dataset.over.replace("#", length) : "";
    field.setCustomValidity(message);
    field.nextElementSibling.textContent = message;
    if (message) field.closest("details")?.setAttribute("open", "");
  }
}

function restore(form, { fields }) {
  const given = new URLSearchParams(fields);
  for (const field of form.querySelectorAll("input, textarea, select")) {
    const before = field.value + field.checked;
    if (field.type === "checkbox" || field.type === "radio") field.checked = given.getAll(field.name).includes(field.value);
    else if (given.has(field.name)) field.value = given.get(field.name);
    if (field.value + field.checked !== before) field.closest("details")?.setAttribute("open", "");
  }
  measure(form);
}

const forms = new Map([...document.querySelectorAll("form[data-keep]")].map((form) => [form.getAttribute("action") + " " + form.dataset.keep, form]));
// After a changed answer, the same screen may come back under another address.
const timeless = (key) => key.replace(/[?]shown=[0-9]+/, "");
for (const key of forms.keys())
  for (const own of [key, key + " place"])
    for (const old of keys().filter((old) => old !== own && timeless(old) === timeless(own))) {
      if (!read(own)) write(own, { ...read(old), button: undefined });
      drop(old);
    }
for (const [key, form] of forms) {
  const deliver = async () => {
    if (!(await send(key))) return;
    history.scrollRestoration = "manual";
    forms.clear();
    location.replace(location.pathname);
  };
  // Only what the reader does is written, so an idle tab wipes nothing.
  const keep = (button = read(key)?.button) => write(key, { fields: [...new FormData(form)], button });
  form.addEventListener("input", () => { measure(form); keep(); });
  addEventListener("storage", (event) => event.key === key && event.newValue && restore(form, JSON.parse(event.newValue)));
  form.addEventListener("submit", (event) => {
    const { name, value, formMethod } = event.submitter ?? {};
    // A search, or Enter.
    if (formMethod) return;
    event.preventDefault();
    if (forms.size === 0) return;
    keep(name ? [[name, value]] : []);
    deliver();
  });
  if (read(key)) restore(form, read(key));
  deliver();
}
// What a closed page left unsent.
for (const key of keys()) if (!forms.has(key)) send(key);

const turn = document.querySelector("form[data-kind=turn]");
if (turn) {
  const place = turn.getAttribute("action") + " " + turn.dataset.keep + " place";
  scrollTo(0, (read(place)?.scroll ?? 0) * document.body.scrollHeight);
  let since = document.hidden ? null : performance.now();
  // Another tab may have added to the dwell. A long gap between ticks is a sleeping device.
  const tick = () => {
    if (since === null || busy.size > 0 || forms.size === 0) return;
    const now = performance.now();
    const dwell = (read(place)?.dwell ?? 0) + Math.min(now - since, 5000);
    since = document.hidden ? null : now;
    write(place, { dwell, scroll: scrollY / document.body.scrollHeight });
    turn.elements.dwell_ms.value = Math.round(dwell);
  };
  setInterval(tick, 1000);
  addEventListener("pagehide", tick);
  addEventListener("submit", tick, true);
  document.addEventListener("visibilitychange", () => (document.hidden ? tick() : (since = performance.now())));

  const { edit, original, selected } = turn.elements;
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    if (selection.anchorNode?.parentElement?.closest(".text") && String(selection)) selected.value = String(selection);
  });
  const copy = document.getElementById("copy");
  copy.hidden = false;
  copy.addEventListener("click", () => {
    original.value = selected.value;
    edit.value ||= selected.value;
    edit.focus();
    edit.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
`;
