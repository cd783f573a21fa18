// The mouse player's view: the garden from below. On a real board it shows what the referee believes.

import { app, change, say, simulated } from "../app.js";
import { art, button, h } from "../dom.js";
import { gardenState, questionPanel, winnerPanel } from "./goats.js";
import { send } from "../lines.js";
import { bed, die, likeliest, meadow, pieceArt, pieceName, score, turnPanel, yesOrNo } from "../parts.js";
import { sayOfMouse, sayToGoat } from "./roles.js";
import { behindTheCurtain } from "./secrets.js";

const order = (name, facts) => send("mouse", name, facts);

export const mouseView = () => behindTheCurtain(fromBelow);

function fromBelow() {
  const { view, table, lines } = gardenState();
  const pieces = simulated() ? app.mouse?.pieces : believed(app.mouse?.holes, view.covered);
  if (!pieces) return null;
  return h(
    "div.game",
    { "data-phase": table?.phase ?? view.waiting },
    h(
      "section.scene",
      null,
      meadow(view, lines),
      bed((hole) => drawHole(hole, pieces, table), { below: true, mirrored: true }),
    ),
    h("div.side", null, table ? simulatedTurn(view, table) : realTurn(view), score(view)),
  );
}

export function believed(holes, covered) {
  const open = Object.entries(holes ?? {}).filter(([hole]) => !covered.includes(Number(hole)));
  return holes && Object.fromEntries(open.map(([hole, { may_hold }]) => [hole, likeliest(may_hold)]));
}

export function holeFromBelow(hole, pieces, attributes) {
  const piece = pieces[hole];
  const label = `${say("hole", { hole })}: ${piece === undefined ? say("covered") : pieceName(piece)}`;
  return h(
    attributes?.onclick ? "button.hole" : "div.hole",
    { role: !attributes?.onclick && "img", "aria-label": label, ...attributes },
    piece !== undefined && h("span.hanging", null, art("tuft", "stub"), piece && pieceArt(piece, "piece")),
    h("span.number", null, hole),
  );
}

function drawHole(hole, pieces, table) {
  if (!table || pieces[hole] === undefined) return holeFromBelow(hole, pieces);
  const action = actionAt(table, pieces[hole]);
  const first =
    action && hole === Number(Object.keys(pieces).findLast((each) => actionAt(table, pieces[each])));
  return holeFromBelow(hole, pieces, {
    type: "button",
    onclick: (event) => action && act(action, hole, event),
    "aria-disabled": !action,
    tabindex: first ? 0 : -1,
    "data-first": first && action,
    class: [
      app.mouse.touched?.[1] === hole && "touched",
      table.held?.hole === hole && "lifted",
      action === "nibble" && "edible",
    ],
  });
}

/** The tap after a nibble is a bluff, however soon it comes. A double click would mark the nibble. */
function act(action, hole, { detail }) {
  if (detail > 1 && action !== "hang") return;
  order(action, { hole });
  if (action === "nibble") change({ tool: "wiggle" });
}

function actionAt(table, piece) {
  if (table.seats.mouse_side !== "human") return null;
  if (table.phase === "setup") return "hang";
  if (table.phase !== "mouse") return null;
  if (app.tool !== "nibble" || app.mouse.nibbled) return "wiggle";
  return piece?.endsWith("root") ? "nibble" : null;
}

function simulatedTurn(view, table) {
  const { phase, seats } = table;
  const { next_piece: next, nibbled, may_move: mayMove, has_a_choice: hasAChoice } = app.mouse;
  const finish = () => (order("done"), change({ tool: "wiggle" }));
  const done = (ready) => button(say("done"), "flag", finish, { class: "go", disabled: !ready });
  const tool = (name, icon) =>
    button(say(name), icon, () => change({ tool: name }), {
      "aria-pressed": (app.tool ?? "wiggle") === name,
    });
  if (phase === "over") return winnerPanel(view);
  if (phase === "setup") {
    return turnPanel(
      pieceArt(next ?? "any mouse", "badge"),
      next ? say("hide", { piece: pieceName(next) }) : say("all hidden"),
      hasAChoice && button(say("another piece"), "right", () => order("other")),
      button(say("shuffle"), "shuffle", () => order("shuffle")),
      done(!next),
    );
  }
  if (phase === "question") return questionPanel(view, table);
  if (phase !== "mouse") return turnPanel(die(view.face), sayToGoat("goat's turn", view.goat));
  if (seats.mouse_side !== "human") return turnPanel(die(view.face), sayOfMouse("mouse's turn"));
  if (!nibbled) {
    return turnPanel(
      die(view.face),
      say(app.tool === "nibble" ? "choose a root" : "bluff first"),
      tool("wiggle", "wiggle"),
      tool("nibble", "teeth"),
    );
  }
  return turnPanel(
    die(view.face),
    say("bluff on"),
    mayMove && button(say("move mouse", { hole: nibbled }), "shuffle", () => order("move")),
    done(true),
  );
}

function realTurn(view) {
  const press = (name) => send("goats", "press", { button: name });
  if (view.winner) return winnerPanel(view);
  if (view.question) return turnPanel(die(view.face), say("question"), yesOrNo(press, "question"));
  return turnPanel(
    die(view.face),
    say("belief"),
    button(say("done"), "flag", () => press("done"), { class: "go", "data-first": "done" }),
  );
}
