// Mouse Trap's entry in the page's list of games.

import { say } from "../app.js";
import { art, sign } from "../dom.js";
import { littleDie, pictured } from "../parts.js";
import { pawn, spacePicture } from "./board.js";
import { players, trapScene, trapView } from "./trap.js";

export default {
  title: "Mouse Trap",
  picture: "cheese",
  tab: { words: "board", picture: "cheese" },
  view: trapView,
  howTo,
  settings: ["players"],
  choices: () => ({ players: [2, 3, 4], rivals: ["human", "computer"] }),
  opensAt: () => "/",
  winnerWords: (winner, names) => say("wins", { mouse: names[winner - 1] ?? say("mouse n", { n: winner }) }),
  winnerPicture: () => "cheese",
  replayed: (view, lines, extras) => ({
    scene: trapScene(view, lines),
    face: view.roll,
    score: players(view, extras),
  }),
};

function howTo() {
  const pictures = {
    run: [littleDie(3), sign("arrow"), pawn(1)],
    build: [spacePicture("build", 4), sign("arrow"), art("cage"), art("cheese")],
    loop: [spacePicture("take", 2), spacePicture("lose", 2), spacePicture("safe")],
    crank: [spacePicture("turn crank"), sign("arrow"), art("cage"), spacePicture("cheese wheel")],
    lure: [art("cheese"), pawn(2), sign("arrow"), spacePicture("cheese wheel")],
    win: [sign("star"), pawn(1), sign("star")],
  };
  return pictured("trap", pictures);
}
