// Mausgetrixt's entry in the page's list of games. docs/architecture.md says what an entry holds.

import { app, say } from "../app.js";
import { art, h, sign } from "../dom.js";
import { gardenWinners, goatsView } from "./goats.js";
import { believed, holeFromBelow, mouseView } from "./mouse.js";
import { bed, littleDie, meadow, pictured, score } from "../parts.js";
import { guardSecrets, leaveUnlessItIsHisTurn } from "./secrets.js";

const RULES = ["standard", "easy-goats", "easier-goats", "easy-mouse", "easier-mouse"];

export default {
  title: "Mausgetrixt",
  picture: "pink-root",
  tab: { words: "goats tab", picture: "goat-1" },
  view: goatsView,
  secretView: mouseView,
  onState: guardSecrets,
  onHistory: leaveUnlessItIsHisTurn,
  howTo,
  settings: ["goats", "roller", "setup", "rules"],
  choices: (seats) => ({
    goat_side: ["human", "forgetful", "ordinary", "perfect"],
    mouse_side: ["human", "random", "cunning"],
    goats: [1, 2, 3],
    ...(app.goats.table.rollers.length > 1 && { roller: app.goats.table.rollers }),
    rules: seats.rules === "configured" ? ["configured", ...RULES] : RULES,
  }),
  follows: (choice, value) => choice === "mouse_side" && goatsForTheChildren(value),
  about: (choice, value) => (choice === "rules" ? houseRule(value) : null),
  opensAt: (form) => (form.mouse_side === "human" && form.goat_side !== "human" ? "/mouse" : "/"),
  ...gardenWinners,
  replayed: (view, lines, extras) => ({
    scene: fromBelow(view, lines),
    face: view.face,
    score: score(view, extras),
  }),
};

/** One of them is the mouse player, unless the computer is. */
function goatsForTheChildren(mouseSide) {
  const { children } = app.goats;
  return children > 1 && { goats: Math.min(3, mouseSide === "human" ? children - 1 : children) };
}

function howTo() {
  const pictures = {
    hide: [art("pink-root"), art("blue-mouse"), sign("arrow"), art("tuft")],
    pull: [art("goat-1"), littleDie("blue"), sign("arrow"), art("tuft")],
    keep: [littleDie("blue"), art("blue-root"), sign("arrow"), sign("basket")],
    back: [littleDie("blue"), art("yellow-root"), sign("arrow"), sign("down")],
    nibble: [littleDie("mouse"), sign("arrow"), art("any-mouse"), art("any-root")],
    move: [art("pink-mouse"), sign("shuffle"), art("tuft")],
    win: [art("goat-2"), art("blue-mouse"), art("pink-mouse"), art("yellow-mouse")],
  };
  return pictured("garden", pictures);
}

/** The roots that the goats need, and the die if it is not the game's own. */
function houseRule(name) {
  const { [name]: { roots, die }, standard } = app.goats.table.house_rules;
  const rule = say("rule roots", { roots });
  if (die.join() === standard.die.join()) return rule;
  const faces = { role: "img", "aria-label": die.map((face) => say(face)).join(", ") };
  return [say("rule die", { rule }), h("span.dice", faces, die.map(littleDie))];
}

function fromBelow(view, lines) {
  const pieces = believed(view.holes, view.covered);
  const hole = (number) => holeFromBelow(number, pieces, { class: view.out.includes(number) && "lifted" });
  return h("section.scene", null, meadow(view, lines), bed(hole, { below: true }));
}
