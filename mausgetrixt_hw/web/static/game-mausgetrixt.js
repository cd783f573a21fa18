// Mausgetrixt's entry in the page's list of games. docs/architecture.md says what an entry holds.

import { say } from "./app.js";
import { h } from "./dom.js";
import { goatsView } from "./goats.js";
import { believed, holeFromBelow, mouseView } from "./mouse.js";
import { bed, meadow, score } from "./parts.js";

const RULES = ["standard", "easy-goats", "easier-goats", "easy-mouse", "easier-mouse"];

export default {
  title: "Mausgetrixt",
  picture: "pink-root",
  tab: { words: "goats tab", picture: "goat-1" },
  view: goatsView,
  secretView: mouseView,
  choices: (seats) => ({
    goat_side: ["human", "forgetful", "ordinary", "perfect"],
    mouse_side: ["human", "random", "cunning"],
    goats: [1, 2, 3],
    rules: seats.rules === "configured" ? ["configured", ...RULES] : RULES,
  }),
  opensAt: (form) => (form.mouse_side === "human" && form.goat_side !== "human" ? "/mouse" : "/"),
  winnerWords: (winner) => say(`${winner} won`),
  winnerPicture: (winner) => ({ goats: "goat-1", mouse: "any-mouse" })[winner] ?? "tuft",
  replayed: (view, lines, extras) => ({
    scene: fromBelow(view, lines),
    face: view.face,
    score: score(view, extras),
  }),
};

function fromBelow(view, lines) {
  const pieces = believed(view.holes, view.covered);
  const hole = (number) => holeFromBelow(number, pieces, { class: view.out.includes(number) && "lifted" });
  return h("section.scene", null, meadow(view, lines), bed(hole, { below: true }));
}
