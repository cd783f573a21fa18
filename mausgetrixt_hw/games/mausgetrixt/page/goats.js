// The goats' view: the garden from above. It keeps no trace of what was seen under a tuft.

import { app, go, goatName, say, simulated } from "../app.js";
import { art, button, h } from "../dom.js";
import { send } from "../lines.js";
import { sayOfMouse, sayToGoat } from "./roles.js";
import { shakeTheTufts } from "./secrets.js";
import {
  asides,
  bed,
  confetti,
  die,
  meadow,
  pieceArt,
  pieceName,
  score,
  turnPanel,
  yesOrNo,
} from "../parts.js";

const FACES = ["blue", "pink", "yellow", "clover", "mouse"];
const order = (name, facts) => send("goats", name, facts);
const boxRolls = (view) => view.roller === "box";
const press = (name) => order("press", { button: name });

/** When the box rolls, nobody has the die in hand to tell whose turn it is. */
function find(view) {
  const prompt = say(`find ${view.face}`);
  return boxRolls(view) && view.goat ? say("for child", { name: goatName(view.goat), prompt }) : prompt;
}

/** The referee's view. A simulated table knows better whose turn it is, and what the referee has to guess. */
export function gardenState() {
  const { view, table } = app.goats;
  if (!view) return { ...app.goats };
  // A real box has named the next goat already, while its question is about this one's piece.
  if (!table?.goat) return { ...app.goats, view: view.question ? { ...view, goat: null } : view };
  const taken = view.question?.about === "mouse" && table.taken;
  return { ...app.goats, view: { ...view, goat: table.goat, ...taken, ...table.result } };
}

export function goatsView() {
  const { view, table, lines } = gardenState();
  const covered = (table ?? view)?.covered ?? [];
  return h(
    "div.game",
    { "data-phase": table?.phase ?? view?.waiting },
    h(
      "section.scene",
      null,
      meadow(view, lines),
      bed((hole) => drawHole(hole, covered, table)),
      asides(),
      view?.winner && confetti(),
    ),
    h(
      "div.side",
      null,
      simulated() ? simulatedTurn(view, table) : realTurn(view),
      view && score(view, notes(view, table), extras(table)),
    ),
  );
}

export function drawHole(hole, covered, table) {
  const name = say("hole", { hole });
  if (covered.includes(hole))
    return h("div.hole", { role: "img", "aria-label": `${name}: ${say("covered")}` }, art("soil", "tile"));
  if (table?.revealed) return revealedHole(hole, table.revealed[hole]);
  if (!table)
    return h("div.hole", null, art("tuft", "tuft"), app.goats.view?.winner && h("span.number", null, hole));
  const held = table.held?.hole === hole && table.held;
  const mayPull = table.phase === "pull" && table.seats.goat_side === "human";
  const first =
    mayPull &&
    hole ===
      Object.keys(app.goats.places)
        .map(Number)
        .find((each) => !covered.includes(each));
  const touched = (app.shaking?.hole ?? table.touched?.[1]) === hole;
  return h(
    "button.hole",
    {
      type: "button",
      onclick: () => mayPull && order("pull", { hole }),
      "aria-label": held ? `${name}: ${pieceName(held.piece)}` : name,
      "aria-disabled": !mayPull,
      tabindex: first ? 0 : -1,
      "data-first": first && "pull",
      class: held && "open",
    },
    held
      ? h(
          "span.held",
          null,
          art("tuft", "top"),
          held.piece ? pieceArt(held.piece, "piece") : h("span.bare", null, say("nothing")),
        )
      : art("tuft", ["tuft", touched && "wiggling"]),
  );
}

function revealedHole(hole, piece) {
  return h(
    "div.hole",
    { role: "img", "aria-label": `${say("hole", { hole })}: ${pieceName(piece)}` },
    piece ? pieceArt(piece, "revealed") : art("tuft", "tuft"),
    h("span.number", null, hole),
  );
}

function simulatedTurn(view, table) {
  const { phase, seats, held } = table;
  const [goat, mine] = [view?.goat, seats.goat_side === "human"];
  const panel = (prompt, ...actions) => turnPanel(die(view?.face), prompt, actions);
  if (phase === "over") return winnerPanel(view);
  if (phase === "setup") return turnPanel(art("any-mouse", "badge"), sayOfMouse("close your eyes"), handOver());
  if (phase === "mouse") return panel(sayOfMouse("mouse's turn"), seats.mouse_side === "human" && handOver());
  if (phase === "question") return questionPanel(view, table);
  if (!mine) return panel(sayToGoat("goat's turn", goat));
  if (phase === "pull") return panel(view.face ? find(view) : sayToGoat("goat's turn", goat));
  if (phase === "look") {
    return panel(
      say(held.may_keep ? "a match" : held.piece ? "no match" : "nothing there"),
      held.may_keep &&
        button(say("keep"), "basket", () => order("keep"), { class: "go", "data-first": "keep" }),
      button(say("put back"), "down", () => order("back"), {
        class: !held.may_keep && "go",
        "data-first": !held.may_keep && "back",
      }),
    );
  }
  if (boxRolls(view)) return panel(say("box rolls"));
  const prompt = phase === "roll" ? sayToGoat("roll, goat", goat) : sayToGoat("goat's turn", goat);
  const roll = phase === "roll" && (() => order("roll"));
  return turnPanel(
    die(app.goats.before_undo ? null : view.face, roll),
    app.shaking ? say("goats, look") : prompt,
    button(say("roll"), "die", roll, { class: "go", disabled: !roll, "data-first": roll && "roll" }),
  );
}

/** With the piece that it is about, for those who cannot read. */
export function questionPanel(view, { kept, step }) {
  const picture = kept ? pieceArt(kept, "badge") : die(view.face);
  return turnPanel(picture, say("question"), yesOrNo(order, `question ${step}`));
}

function handOver() {
  const onclick = () => go("/mouse");
  return (
    app.access.permission === "secrets" &&
    button(say("hand over"), "closed-eye", onclick, { class: "go", "data-first": "hand over" })
  );
}

function realTurn(view) {
  if (view?.winner) return winnerPanel(view);
  if (!view) return turnPanel(art("goat-1", "badge"), say("no game"));
  if (view.question) return turnPanel(die(view.face), say("question"), yesOrNo(press, "question"));
  if (view.waiting === "setup") return turnPanel(art("any-mouse", "badge"), sayOfMouse("close your eyes"));
  if (boxRolls(view)) return turnPanel(die(view.face), realPrompt(view));
  const face = (name) =>
    h(
      "button.face",
      { type: "button", onclick: () => press(name), "aria-label": say(name) },
      art(`face-${name}`),
    );
  return turnPanel(
    die(view.face),
    realPrompt(view),
    button(say("roll"), "die", () => press("roll"), { class: "go", "data-first": "roll" }),
    h("div.faces", { role: "group", "aria-label": say("real die") }, FACES.map(face)),
  );
}

function realPrompt(view) {
  if (view.waiting === "roll") return boxRolls(view) ? say("box rolls") : sayToGoat("roll, goat", view.goat);
  if (view.waiting === "mouse" && boxRolls(view)) return say("look away");
  if (view.waiting === "pull") return find(view);
  if (!view.waiting) return say("no game");
  return view.waiting === "put-back" ? say("put back") : sayOfMouse("mouse's turn");
}

/** For the entry of a game between goats and mice. */
export const gardenWinners = {
  winnerWords: (winner) => say(`${winner} won`),
  winnerPicture: (winner) => ({ goats: "goat-1", mouse: "any-mouse" })[winner] ?? "tuft",
};

export function winnerPanel(view) {
  const again = () => (simulated() ? order("new") : press("yes"));
  const picture = art(view.winner === "mouse" ? "any-mouse" : "goat-1", "badge");
  return turnPanel(
    picture,
    say(view.winner ? `${view.winner} won` : "game over"),
    app.goats.offer
      ? houseRule(app.goats.offer)
      : button(say("play again"), "yes", again, { class: "go", "data-first": "again" }),
  );
}

/** The keyboard waits on no, so that one Enter too many changes no rule. */
function houseRule(roots) {
  const answer = simulated() ? order : press;
  return h(
    "div.offer",
    null,
    h("p", null, say("offer", { roots })),
    button(say("yes"), "yes", () => answer("yes"), { class: "go" }),
    button(say("no"), "no", () => answer("no"), { class: "stop", "data-first": "offer" }),
  );
}

function notes(view, table) {
  const overruled = table?.overruled && say(`it is ${table.overruled}`);
  const note = overruled || (app.goats.before_undo && takenBack(app.goats.before_undo, view));
  return note && h("p.note", { role: "status" }, note);
}

function takenBack(before, view) {
  const who = view.goat && goatName(view.goat);
  const whose = say(who ? "turn taken back" : "last turn taken back", { who });
  const returned = ["roots", "mice", "eaten"].find((count) => view[count] < before[count]);
  return returned ? `${whose} ${say(`${returned} taken back`)}` : whose;
}

function extras(table) {
  return h(
    "div.extras",
    null,
    table?.shaken?.length > 0 && button(say("shake again"), "wiggle", () => shakeTheTufts(), { class: "small" }),
    (!table || table.may_undo) && button(say("undo"), "undo", () => order("undo"), { class: "small" }),
    !table && button(say("wrong"), "no", () => press("no"), { class: "small" }),
  );
}
