// Past games: the shelf, and one game step by step with all its secrets.

import { app, ask, change, language, say } from "./app.js";
import { art, button, h, sign } from "./dom.js";
import { GAMES } from "./games.js";
import { die, notice, turnPanel } from "./parts.js";

const url = (game) => `/api/games/${encodeURIComponent(game.name)}`;

export function pastView() {
  if (app.replay) return replay(app.replay);
  if (!app.shelf) {
    app.shelf = {};
    load();
  }
  const { games, problem } = app.shelf;
  if (games?.length === 0) return notice(sign("clock"), say("no games"), h("p", null, say("games to come")));
  return h(
    "div.shelf",
    null,
    problem && h("p.trouble", { role: "alert" }, problem),
    games && h("ul", null, games.map(entry)),
  );
}

const complain = (error) => change({ shelf: { ...app.shelf, problem: error.message } });
const load = () => ask("/api/games").then((games) => change({ shelf: { games } }), complain);

function entry(game) {
  const { winner, turns } = game.score;
  const { winnerWords, winnerPicture } = GAMES[game.game] ?? Object.values(GAMES)[0];
  const result = winner ? winnerWords(winner) : say(game.running ? "running" : "unfinished");
  const keep = () => ask(`${url(game)}/keep`, { kept: !game.kept }).then(load, complain);
  return h(
    "li.panel",
    null,
    art(winnerPicture(winner)),
    h("div", null, h("h2", null, result), h("p", null, `${label(game.name)} · ${say("turns", { turns })}`)),
    h(
      "div.actions",
      null,
      button(say("watch"), "right", () => open(game), { class: ["small", "go"] }),
      download(game),
      app.access.permission === "secrets" &&
        button(say("keep for good"), "star", keep, { class: "small", "aria-pressed": game.kept }),
    ),
  );
}

function label(name) {
  const [, number, day] = name.match(/^(\d+)-(\d{4}-\d\d-\d\d)-[a-z-]+\.jsonl$/) ?? [];
  const date = day && new Date(`${day}T12:00`).toLocaleDateString(language(), { dateStyle: "medium" });
  return day ? `${say("game n", { n: Number(number) })} · ${date}` : name;
}

const download = (game) =>
  h("a.button.small", { href: url(game), download: game.name }, sign("down"), say("download"));

async function open(game) {
  try {
    let view = {};
    const steps = (await ask(`${url(game)}/steps`)).map((step) => ({
      ...step,
      view: (view = { ...view, ...step.view }),
    }));
    if (steps.length) change({ replay: { game, steps, at: 0 } });
  } catch (error) {
    complain(error);
  }
}

function replay({ game, steps, at }) {
  const { view, lines } = steps[at];
  const goTo = (place) =>
    change({ replay: { game, steps, at: Math.max(0, Math.min(steps.length - 1, place)) } });
  const extras = h(
    "div.extras",
    null,
    button(say("all games"), "left", () => change({ replay: null }), { class: "small" }),
    download(game),
  );
  const { scene, face, score, sideFirst } = GAMES[view.game].replayed(view, lines, extras);
  return h(
    "div.game",
    null,
    scene,
    h(
      "div.side",
      { class: sideFirst && "first" },
      turnPanel(
        die(face),
        say("step", { at: at + 1, of: steps.length }),
        h("input", {
          type: "range",
          min: 0,
          max: steps.length - 1,
          value: at,
          "aria-label": say("steps"),
          oninput: (event) => goTo(Number(event.target.value)),
        }),
        button(null, "left", () => goTo(at - 1), { "aria-label": say("step back") }),
        button(null, "right", () => goTo(at + 1), {
          "aria-label": say("step on"),
          class: "go",
          "data-first": "step",
        }),
      ),
      score,
    ),
  );
}
