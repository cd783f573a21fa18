// How to play: a few pictures with a sentence each, which a game's entry gives as `howTo`.

import { app, change, remember, remembered, say } from "./app.js";
import { button, h } from "./dom.js";
import { GAMES } from "./games.js";

export const isUnread = (name) => Boolean(GAMES[name]?.howTo) && !remembered(`read ${name}`);
export const markRead = (name) => remember(`read ${name}`, "yes");

export function openHowTo(name, unasked = false) {
  change({ howTo: { name, unasked }, naming: null });
  markRead(name);
}

export function howToSheet() {
  const close = () => change({ howTo: null });
  return h(
    "section.panel.sheet.how-to",
    null,
    h(
      "div.heading",
      null,
      h("h2", null, `${GAMES[app.howTo.name].title}: ${say("how to")}`),
      button(say("got it"), "yes", close, { class: "go", "data-first": "got it" }),
    ),
    steps(app.howTo.name),
  );
}

export function steps(name) {
  const step = ({ picture, words }) => h("li", null, h("div.picture", null, picture), h("p", null, words));
  return h("ol.steps", { key: name, "aria-label": say("how to") }, GAMES[name].howTo?.().map(step));
}
