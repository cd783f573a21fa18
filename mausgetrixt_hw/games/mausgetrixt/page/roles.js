// Words for the mouse player and for a goat, with the child's name if there is one.

import { cast, goatName, say } from "../app.js";

export const sayOfMouse = (key) => (cast()?.mouse ? say(`${key}, named`, { name: cast().mouse }) : say(key));

// The referee names no goat once it has lost count of the turns.
export const sayToGoat = (key, number) => (number ? say(key, { goat: goatName(number) }) : say(`${key}, any`));
