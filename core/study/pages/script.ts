// Every page works without this. It counts dwell, keeps a half-made answer and a place, and sends until it is heard.
export const SCRIPT = `
const form = document.querySelector("form[data-kind]");
const status = document.getElementById("status");
const home = document.body.dataset.home;
const attempt = (work) => { try { return work(); } catch {} };
if (document.body.dataset.erased) attempt(() => localStorage.removeItem(home));
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (form) {
  const action = form.getAttribute("action");
  const stored = () => {
    const found = attempt(() => JSON.parse(localStorage.getItem(home)));
    return found?.action === action ? found : { action, dwell: 0, fields: [], scroll: 0 };
  };
  let kept = stored();
  let since = document.hidden ? null : performance.now();
  let sending = false;
  let plain = false;

  if (form.dataset.kind === "turn") {
    for (const [name, value] of kept.fields) {
      for (const field of form.querySelectorAll("[name=" + name + "]")) {
        if (field.type === "textarea") field.value = value;
        else if (field.value === value) field.checked = true;
        if (value) field.closest("details")?.setAttribute("open", "");
      }
    }
    scrollTo(0, kept.scroll * document.body.scrollHeight);
  }

  // Another tab may have added to the dwell. A long gap between ticks is a sleeping device.
  const keep = () => {
    if (sending || since === null) return;
    const now = performance.now();
    const dwell = Math.max(kept.dwell, stored().dwell) + Math.min(now - since, 5000);
    kept = { action, dwell, fields: [...new FormData(form)], scroll: scrollY / document.body.scrollHeight };
    since = document.hidden ? null : now;
    attempt(() => localStorage.setItem(home, JSON.stringify(kept)));
  };
  setInterval(keep, 1000);
  form.addEventListener("input", keep);
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", () => (document.hidden ? keep() : (since = performance.now())));

  let selected = "";
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    if (selection.anchorNode?.parentElement?.closest(".text") && String(selection)) selected = String(selection);
  });
  const copy = document.getElementById("copy");
  copy?.removeAttribute("hidden");
  copy?.addEventListener("click", () => {
    form.elements.edit.value ||= selected.slice(0, form.elements.edit.maxLength);
    form.elements.edit.focus();
  });

  form.addEventListener("submit", async (event) => {
    if (plain) return;
    event.preventDefault();
    if (sending) return;
    keep();
    sending = true;
    if (form.elements.dwell_ms) form.elements.dwell_ms.value = Math.round(kept.dwell);
    const body = new URLSearchParams(new FormData(form, event.submitter));
    for (let wait = 500; ; wait = Math.min(2 * wait, 8000)) {
      const sent = { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout(15000) };
      const response = await fetch(action, sent).catch(() => null);
      if (response?.type === "opaqueredirect") {
        attempt(() => localStorage.removeItem(home));
        history.scrollRestoration = "manual";
        return location.replace(home);
      }
      if (response && response.status !== 429 && response.status < 500) {
        // The server's own page says why.
        plain = true;
        return form.requestSubmit(event.submitter);
      }
      status.textContent = status.dataset.sending;
      await new Promise((wake) => setTimeout(wake, wait));
    }
  });
}
`;
