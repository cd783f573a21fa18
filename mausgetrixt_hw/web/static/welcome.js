// The first screen, and when it or a game's "how to play" comes up by itself: never over a game.

import { app, change, go, say, simulated } from "./app.js";
import { button, h } from "./dom.js";
import { isUnread, markRead, openHowTo, steps } from "./how-to.js";
import { namesButton } from "./names.js";
import { gameCards, openForm, startGame } from "./new-game.js";

/** Whether a game is being played, has just ended, or can be gone on with. */
const isBusy = ({ table, view, asking }) => view?.winner || (table ? table.begun : asking || view?.turns);

/** With each state of the goats' view, and the one before it. */
export function introduce(before, now) {
  const name = now.view?.game;
  if (isBusy(now)) {
    app.welcome = null;
    if (app.howTo?.unasked) app.howTo = null;
  } else if (!history.state && simulated() && location.pathname === "/") {
    app.welcome ??= { game: now.table.seats.game };
  } else if (name !== before?.view?.game && isUnread(name) && isAtTheGame()) {
    openHowTo(name, true);
  }
}

const isAtTheGame = () => ["/", "/mouse"].includes(location.pathname) && !(app.welcome || app.form || app.naming);

/** A reload keeps the state of its entry in the history, so only a new visit gets the first screen. */
export function noteVisit() {
  if (app.goats && !app.welcome && !history.state) history.replaceState({}, "");
}

export function welcomeSheet() {
  const { game } = app.welcome;
  return h(
    "form.panel.sheet.welcome",
    { onsubmit: play },
    gameCards(h("h2", null, say("welcome")), game, (other) => change({ welcome: { game: other } })),
    h(
      "div.actions",
      null,
      button(say("play"), "right", null, { type: "submit", class: "go", "data-start": true }),
      button(say("more choices"), "die", () => openForm({ game }), { class: "small" }),
      namesButton(say("names and hints")),
    ),
    steps(game),
  );
}

/** The table is laid already, unless another game was chosen. */
function play(event) {
  event.preventDefault();
  const [{ game }, { seats }] = [app.welcome, app.goats.table];
  markRead(game);
  if (game === seats.game) go("/");
  else startGame({ ...seats, game });
}
