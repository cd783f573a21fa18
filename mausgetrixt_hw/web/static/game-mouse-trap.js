// Mouse Trap's entry in the page's list of games.

import { say } from "./app.js";
import { players, trapScene, trapView } from "./trap.js";

export default {
  title: "Mouse Trap",
  picture: "cheese",
  tab: { words: "board", picture: "cheese" },
  view: trapView,
  choices: () => ({ players: [2, 3, 4], rivals: ["human", "computer"] }),
  opensAt: () => "/",
  winnerWords: (winner) => say("wins", { mouse: say("mouse n", { n: winner }) }),
  winnerPicture: () => "cheese",
  replayed: (view, lines, extras) => ({
    scene: trapScene(view, lines),
    face: view.roll,
    score: players(view, extras),
    sideFirst: true,
  }),
};
