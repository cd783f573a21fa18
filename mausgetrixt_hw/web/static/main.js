// The frame around the views, and the loop: a message or a click changes the state, which is drawn again.

import { app, ask, change, gameName, go, language, say, simulated } from "./app.js";
import { art, h, loadArt, morph, pause, sign } from "./dom.js";
import { GAMES } from "./games.js";
import { footer, header } from "./header.js";
import { howToSheet } from "./how-to.js";
import { moveFocus } from "./keyboard.js";
import { keepOpen } from "./lines.js";
import { namesForm } from "./names.js";
import { newGameForm } from "./new-game.js";
import { pairingView } from "./pairing.js";
import { notice } from "./parts.js";
import { pastView } from "./past.js";
import { settingsView } from "./settings.js";
import { tableNotice, trouble } from "./table.js";
import { hear, wake } from "./voice.js";
import { introduce, noteVisit, welcomeSheet } from "./welcome.js";
import { workbenchView } from "./workbench.js";

const RETRY_MS = 1000;
const VIEWS = {
  "/": { name: "goats", draw: publicView, icon: () => art(game().tab.picture) },
  "/mouse": { name: "mouse", draw: secretView, icon: () => art("any-mouse"), secret: true },
  "/workbench": { name: "workbench", draw: workbenchView, icon: () => sign("wrench"), secret: true },
  "/settings": { name: "settings", draw: settingsView, icon: () => sign("house"), secret: true },
  "/games": { name: "games", draw: pastView, icon: () => sign("clock") },
};
// What may lie over a view, topmost first. Each is open while the app's field of its name is set.
const SHEETS = { naming: namesForm, howTo: howToSheet, form: newGameForm, welcome: firstScreen };

const game = () => GAMES[gameName()] ?? Object.values(GAMES)[0];
const currentView = () => VIEWS[`/${location.pathname.split("/")[1]}`];
const topSheet = () => Object.keys(SHEETS).find((name) => app[name]);
let screen = null; // names what is on show
let clickedScreen = null;
let frame = 0; // however many messages come, they are drawn once a frame

function render() {
  const [view, secrets] = [currentView(), app.access.permission === "secrets"];
  const paired = app.access.permission !== "none";
  const allowed = view.secret ? secrets : paired;
  if (!secrets) app.naming = null;
  const lines = [paired && "goats", allowed && view.secret && view.name, app.naming && "names"];
  keepOpen(lines.filter(Boolean), receive);
  const sheet = app.goats && topSheet();
  const content = sheet ? SHEETS[sheet]() : allowed ? app.goats && view.draw() : pairingView();
  const problem = trouble();
  const key = [location.pathname, allowed, sheet, app.form?.asking, Boolean(app.toConfirm), Boolean(content)].join();
  document.documentElement.lang = language();
  morph(
    document.getElementById("page"),
    h(
      "div",
      { id: "page" },
      header(game().title, tabs(!sheet && view)),
      problem && h("p.trouble", { role: "alert" }, problem),
      h("main", { key }, content),
      footer(),
    ),
  );
  const isNew = key !== screen;
  screen = key;
  if (isNew) scrollTo(0, 0); // or a game would open as far down as its form's Start button
  moveFocus(isNew);
  noteVisit();
}

/** The laid table waits below it, for whoever knows the game and just rolls. */
function firstScreen() {
  return [welcomeSheet(), app.welcome.game === gameName() && h("div.laid", null, publicView())];
}

function publicView() {
  return tableNotice() || game().view();
}

function secretView() {
  const draw = app.goats.view && game().secretView;
  return tableNotice() || (draw ? draw() : notice(art("any-mouse"), say("no secrets")));
}

function tabs(current) {
  return Object.entries(VIEWS)
    .filter(([path]) => path !== "/mouse" || game().secretView)
    .filter(([path]) => path !== "/settings" || !simulated())
    .map(([path, view]) => ({
      path,
      label: say(path === "/" ? game().tab.words : `${view.name} tab`),
      icon: view.icon(),
      current: view === current,
    }));
}

function receive(view, message) {
  if (message.error) return console.warn(message.error);
  const before = app[view];
  app[view] = message.state;
  for (const cue of message.cues) {
    hear(cue);
    if (cue.sound === "die") app.rolls += 1;
  }
  if (view === "goats") {
    for (const each of Object.values(GAMES)) each.onState?.(before, message.state);
    introduce(before, message.state);
  }
  frame ||= requestAnimationFrame(() => ((frame = 0), render()));
}

function closeOnEscape({ key }) {
  if (key === "Escape" && topSheet()) change({ [topSheet()]: null });
}

/** The second half of a double click must not land on whatever the first half has opened. */
function dropStrayClick(event) {
  if (event.detail <= 1 || event.target.closest("header")) clickedScreen = screen;
  if (clickedScreen === screen) return;
  event.preventDefault();
  event.stopPropagation();
}

/** One lost request must not leave a blank page. */
const untilItWorks = (job) => job().catch(() => pause(RETRY_MS).then(() => untilItWorks(job)));

function onHistory() {
  if (location.hash) return start();
  go(location.pathname);
  for (const each of Object.values(GAMES)) each.onHistory?.();
}

async function start() {
  const code = location.hash.slice(1);
  history.replaceState(history.state, "", location.pathname);
  if (code) app.oldLink = await ask("/api/pair", { code }).then(() => false, () => true);
  change({ access: await untilItWorks(() => ask("/api/permission")), render });
}

addEventListener("keydown", closeOnEscape);
addEventListener("keydown", wake, true);
addEventListener("click", wake, true);
addEventListener("click", dropStrayClick, true);
addEventListener("popstate", onHistory);
untilItWorks(loadArt).then(start);
