// Keeps the mouse player's view from the goats. It opens for one chapter, which ends with his turn.

import { app, change, go, say } from "./app.js";
import { art, button, h, pause, sign } from "./dom.js";
import { notice } from "./parts.js";

const TOUCH_MS = 900;
let touches = []; // of this turn, for goats who had to look away

const nobodyCanPeek = ({ table }) => Boolean(table) && table.seats.goat_side !== "human";

/** The next chapter's secrets may come sooner than the goats' news of it, and then they have to wait. */
export function behindTheCurtain(secretView) {
  const { chapter } = app.goats;
  if (!nobodyCanPeek(app.goats) && app.alone?.chapter !== chapter) return lookAway();
  return app.mouse?.chapter <= chapter && secretView();
}

function lookAway() {
  const onclick = () => change({ alone: { chapter: app.goats.chapter }, tool: "wiggle" });
  return notice(
    h("div.sleepers", null, art("goat-1"), sign("closed-eye")),
    say("look away"),
    button(say("nobody looks"), "yes", onclick, { class: "go", "data-first": "alone" }),
  );
}

/** With each state of the goats' view. After his turn, returns to them and shows which tufts moved. */
export function guardSecrets(before, now) {
  if (!before || location.pathname !== "/mouse" || nobodyCanPeek(now)) return void (touches = []);
  const [count, hole] = now.table?.touched ?? [];
  if (hole && count !== before.table.touched?.[0]) touches.push(hole);
  if (now.chapter === before.chapter) return;
  go("/", { form: app.form, naming: app.naming });
  replay(touches.splice(0));
}

async function replay(holes) {
  for (const hole of holes) {
    await pause(TOUCH_MS / 3);
    change({ replayedTouch: hole });
    await pause(TOUCH_MS);
    change({ replayedTouch: null });
  }
}
