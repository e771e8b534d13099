// The page's one script. It only shows and hides markup, so no source's text passes through it.

/** The address names the turn on show. Choosing a trajectory adds to the history, and stepping does not. */
const VIEWER = `
const viewer = document.querySelector(".viewer");
const missing = document.querySelector(".missing-turn");
const picker = viewer.querySelector("select");
const steps = viewer.querySelector(".steps");
const [previous, next] = steps.querySelectorAll("button");
const readings = [...viewer.querySelectorAll(".reading")];
const links = readings.map((reading) => [...reading.querySelectorAll(".timeline a")]);
let current = links[0][0];

const linkTo = (hash) => links.flat().find((link) => link.hash === hash || link.hash === hash + "/1");
const siblings = () => links.find((all) => all.includes(current));

function show(link) {
  current = link;
  const all = siblings();
  const turn = all.indexOf(link);
  picker.selectedIndex = links.indexOf(all);
  readings.forEach((reading, i) => (reading.hidden = i !== picker.selectedIndex));
  readings[picker.selectedIndex].querySelectorAll(".turn").forEach((panels, i) => {
    panels.hidden = i !== turn;
    all[i].setAttribute("aria-current", String(i === turn));
    all[i].tabIndex = i === turn ? 0 : -1;
  });
  previous.setAttribute("aria-disabled", String(turn === 0));
  next.setAttribute("aria-disabled", String(turn === all.length - 1));
  steps.querySelector("output").textContent = "Turn " + (turn + 1) + " of " + all.length;
}

function go(link) {
  show(link);
  missing.hidden = true;
  if (document.activeElement.closest(".timeline")) link.focus({ preventScroll: true });
  const { top, bottom } = steps.getBoundingClientRect();
  // On a phone the steps stay in view, and the start of the turn may lie far above them.
  const start = link.closest(".reading").querySelector(".turn:not([hidden])").getBoundingClientRect().top;
  if (top < 0 || bottom > innerHeight || start < bottom) viewer.scrollIntoView();
  history.replaceState(link.hash, "", link.hash);
}

function step(by) {
  const all = siblings();
  go(all[Math.max(0, Math.min(all.indexOf(current) + by, all.length - 1))]);
}

function followAddress() {
  show(linkTo(location.hash) ?? linkTo(history.state) ?? current);
  missing.hidden = !/^#t_|\\/\\d+$/.test(location.hash) || Boolean(linkTo(location.hash));
  if (!missing.hidden) missing.scrollIntoView();
  // At an entry that was seen before, the browser restores the scroll itself.
  if (!history.state && linkTo(location.hash)) viewer.scrollIntoView();
  history.replaceState(current.hash, "");
}

picker.addEventListener("change", () => {
  history.pushState(null, "");
  go(links[picker.selectedIndex][0]);
});
previous.addEventListener("click", () => step(-1));
next.addEventListener("click", () => step(1));
const isPlain = (event) => !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
viewer.addEventListener("click", (event) => {
  const link = event.target.closest(".timeline a");
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  go(link);
});
addEventListener("keydown", (event) => {
  const inside = viewer.contains(event.target);
  const ends = inside && event.target !== picker ? { Home: -Infinity, End: Infinity } : {};
  const by = { ArrowLeft: -1, ArrowRight: 1, ...ends }[event.key];
  const { top, bottom } = viewer.getBoundingClientRect();
  const isElsewhere = bottom < 0 || top > innerHeight / 2 || event.target.closest(".scrolls.overflows");
  if (!by || !isPlain(event) || (isElsewhere && !inside)) return;
  event.preventDefault();
  step(by);
});
addEventListener("popstate", followAddress);
followAddress();
`;

/** What is wider than its box says so, and a table can then be scrolled from the keyboard. The menu's arrow scrolls it. */
const OVERFLOW = `
const boxes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const overflows = target.scrollWidth > target.clientWidth + 1;
    requestAnimationFrame(() => target.classList.toggle("overflows", overflows));
    if (overflows && target.matches(".scrolls")) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
for (const box of document.querySelectorAll("nav, .scrolls")) boxes.observe(box);
const menu = document.querySelector("nav");
menu.addEventListener("click", ({ target, clientX }) => {
  const { right, width } = menu.getBoundingClientRect();
  if (target === menu && clientX > right - width / 4) menu.scrollBy(width / 2, 0);
});
`;

export const SCRIPT = `${OVERFLOW}if (document.querySelector(".viewer")) {${VIEWER}}\n`;
