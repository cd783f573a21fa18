// Invisible Mice: its entry in the page's list of games, and its view. It shows only what the box has said.

import { app, say, simulated } from "../app.js";
import { art, button, h, sign } from "../dom.js";
import { drawHole, gardenWinners, winnerPanel } from "../mausgetrixt/goats.js";
import { send } from "../lines.js";
import { asides, bed, confetti, die, littleDie, meadow, pictured, pieceArt, score, turnPanel } from "../parts.js";
import { soundIsOn } from "../voice.js";

const ROWS = ["back", "middle", "front"];

export default {
  get title() {
    return say("choose invisible-mice");
  },
  picture: "blue-mouse",
  tab: { words: "goats tab", picture: "goat-1" },
  view,
  howTo,
  settings: ["level"],
  choices: () => ({ level: ["adaptive", "easy", "medium", "hard"] }),
  opensAt: () => "/",
  ...gardenWinners,
  replayed: (view, lines, extras) => ({
    scene: scene(view, lines, { revealed: view.pieces }),
    face: view.face,
    score: score(view, extras),
  }),
};

function view() {
  const { view, table, lines } = app.goats;
  const held = table?.lifted ? null : view.pulled;
  const hands = { phase: table?.phase, seats: { goat_side: "human" }, revealed: view.revealed, held };
  const mayUndo = view.pulls > 0 && button(say("undo"), "undo", () => send("goats", "undo"), { class: "small" });
  return h(
    "div.game",
    { "data-phase": table?.phase ?? view.waiting, "data-pulls": view.pulls },
    scene(view, lines, hands, asides(), view.winner && confetti()),
    h("div.side", null, panel(view, table), score(view, tricks(view), takenBack(view), h("div.extras", null, mayUndo))),
  );
}

/** A tuft that has just been kept is still shown in the hand, with what hangs on it. */
function scene(view, lines, hands, ...extras) {
  const covered = view.covered.filter((hole) => hole !== hands.held?.hole || hands.revealed);
  const hole = (number) => {
    const element = drawHole(number, covered, hands);
    element.classList.toggle("rustling", view.rows[number] === view.clue?.row && !covered.includes(number));
    element.classList.toggle("rising", number === app.goats.table?.lifted);
    return element;
  };
  const seat = h("p.seat", null, art("goat-1"), say("your side"));
  return h("section.scene.invisible", null, meadow({ ...view, goats: 0 }, lines), bed(hole, { front: seat }), extras);
}

function panel(view, table) {
  if (!view.waiting) return winnerPanel(view);
  const show = (prompt, ...actions) => turnPanel(die(view.face), prompt, actions);
  if (view.waiting === "setup") return show(say("plant the tufts"));
  if (view.waiting === "mess") return show(say("all back"));
  if (view.waiting === "mouse") return show(say("mouse's turn"));
  if (table?.explaining && soundIsOn()) return show(say("listen"));
  if (view.waiting === "pull") return show(forTheChild(view, say(`find ${view.face}`)), view.clue && clue(view.clue));
  if (view.pulled && view.covered.includes(view.pulled.hole)) return show(say("a match"));
  if (!view.pulled) return view.clue ? show(say("listen"), clue(view.clue)) : show(say("box rolls"));
  const back = { class: "go", "data-first": table?.phase === "look" && "back", disabled: table?.phase !== "look" };
  return show(
    say(view.pulled.piece ? "no match" : "nothing there"),
    simulated() && button(say("put back"), "down", () => send("goats", "back"), back),
  );
}

function forTheChild(view, prompt) {
  const names = app.goats.cast.players;
  return names.length ? say("for child", { name: names[view.pulls % names.length], prompt }) : prompt;
}

/** In pictures: the mouse, and the garden's three rows with one of them lit. */
function clue({ colour, row }) {
  const label = say(`clue ${row}`, { mouse: say(`${colour} mouse`) });
  const rows = ROWS.map((each) => h("i", { class: each === row && "lit" }));
  return h("span.clue", { role: "img", "aria-label": label }, pieceArt(`${colour} mouse`), h("span", null, rows));
}

/** At the end, as a clue that was a trick would otherwise look like a mistake. */
function tricks({ clues }) {
  if (!clues?.length) return null;
  const untrue = clues.filter((each) => each.trick);
  const words = untrue.length ? say("tricks", { tricks: untrue.length, clues: clues.length }) : say("no tricks");
  return h("div.tricks", null, h("p", null, words), untrue.map(clue));
}

function takenBack(view) {
  return app.goats.before_undo && h("p.note", { role: "status" }, say("pull taken back", { pull: view.pulls + 1 }));
}

function howTo() {
  const pictures = {
    hide: [art("unknown"), sign("arrow"), art("tuft")],
    pull: [littleDie("blue"), sign("arrow"), art("tuft"), sign("sound")],
    keep: [littleDie("blue"), art("blue-root"), sign("arrow"), sign("basket")],
    back: [littleDie("blue"), art("yellow-root"), sign("arrow"), sign("down")],
    clue: [littleDie("mouse"), sign("arrow"), clue({ colour: "pink", row: "front" })],
    win: [art("goat-2"), art("blue-mouse"), art("pink-mouse"), art("yellow-mouse")],
  };
  return pictured("invisible", pictures);
}
