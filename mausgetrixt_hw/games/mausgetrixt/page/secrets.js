// Keeps the mouse player's view from the goats. It opens for one chapter, which ends with his turn.

import { app, change, go, say } from "../app.js";
import { art, button, h, pause, sign } from "../dom.js";
import { notice } from "../parts.js";

const TOUCH_MS = 900;
const LOOK_UP_MS = 2500; // for goats who have had their eyes closed

const nobodyCanPeek = ({ table }) => Boolean(table) && table.seats.goat_side !== "human";
const isHisTurn = ({ table, view }) => ["setup", "mouse", "mouse-restores"].includes(table?.phase ?? view?.waiting);
const isOpenToGoats = (state) => location.pathname === "/mouse" && !nobodyCanPeek(state);

/** The next chapter's secrets may come sooner than the goats' news of it, and then they have to wait. */
export function behindTheCurtain(secretView) {
  const { chapter } = app.goats;
  if (!nobodyCanPeek(app.goats) && app.alone?.chapter !== chapter) return lookAway();
  return app.mouse?.chapter <= chapter && secretView();
}

function lookAway() {
  const open = () => change({ alone: { chapter: app.goats.chapter }, tool: "wiggle" });
  const first = (isFirst) => (isFirst ? { class: "go", "data-first": "alone" } : {});
  return notice(
    h("div.sleepers", null, art("goat-1"), sign("closed-eye")),
    say("look away"),
    h(
      "div.actions",
      null,
      button(say("to the goats"), "left", () => go("/"), first(!isHisTurn(app.goats))),
      button(say("nobody looks"), "yes", open, first(isHisTurn(app.goats))),
    ),
  );
}

/** With each state of the goats' view, and the one before it. His view closes when his turn is over. */
export function guardSecrets(before, now) {
  if (!before) return leaveUnlessItIsHisTurn();
  if (isOpenToGoats(now) && now.chapter !== before.chapter) {
    returnToTheGoats();
    app.owesAShake = true;
  }
  if (app.owesAShake && now.table?.phase !== "wait" && now.table?.shaken?.length) shakeTheTufts(LOOK_UP_MS);
  if (["pull", "setup"].includes(now.table?.phase)) app.owesAShake = false;
}

/** After a reload or Back, which nobody has meant as a wish to see the secrets. */
export function leaveUnlessItIsHisTurn() {
  if (app.goats && isOpenToGoats(app.goats) && !isHisTurn(app.goats)) returnToTheGoats();
}

function returnToTheGoats() {
  history.replaceState({}, "", "/");
  go("/", { form: app.form, naming: app.naming });
}

/** Shows which tufts he has touched. Starting again ends the run before. */
export async function shakeTheTufts(delay = 0) {
  const run = {};
  change({ shaking: run, owesAShake: false });
  await pause(delay);
  for (const hole of app.goats.table.shaken ?? []) {
    if (app.shaking !== run || !app.goats.table.shaken?.length) break;
    change({ shaking: Object.assign(run, { hole }) });
    await pause(TOUCH_MS);
  }
  if (app.shaking === run) change({ shaking: null });
}
