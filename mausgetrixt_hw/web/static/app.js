// What this device knows and has chosen. Everything about the game comes from the server.

import { WORDS } from "./words.js";

export const app = {
  access: null, // permission, board, language and the goats' names
  goats: null, // the latest state of each view
  mouse: null,
  workbench: null,
  names: null,
  settings: null,
  online: true,
  rolls: 0,
  render: () => {},
};

export const simulated = () => app.access.board === "sim";
export const gameName = () => app.goats?.view?.game ?? app.goats?.table?.game;
export const language = () => remembered("language") ?? chosenOnTheBox() ?? browsersLanguage() ?? "en";

function chosenOnTheBox() {
  const now = app.goats?.language ?? app.access.language;
  return app.access.language_chosen || now !== app.access.language ? now : null;
}

const browsersLanguage = () =>
  navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]).find((code) => Object.hasOwn(WORDS, code));

export function say(key, facts = {}) {
  const words = WORDS[language()][key];
  if (!words) console.error(`languages/${language()}/page/ has no "${key}"`);
  return (words ?? key).replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

export const sayIfAny = (key) => (WORDS[language()][key] ? say(key) : null);

export const cast = () => (app.replay ? app.replay.steps?.[app.replay.at]?.view.cast : app.goats?.cast);

export const goatName = (number) => cast()?.goats?.[number - 1] ?? app.access.goats[language()][number];
export const pawnName = (n) => cast()?.players?.[n - 1] ?? say("mouse n", { n });

export function change(changes) {
  Object.assign(app, changes);
  app.render();
}

export function go(path, changes = {}) {
  if (path !== location.pathname) history.pushState({}, "", path);
  const closed = { welcome: null, form: null, howTo: null, naming: null, shelf: null, replay: null, oldLink: false };
  change({ alone: false, toConfirm: null, restoring: null, ...closed, ...changes });
}

const choices = {}; // for a browser that refuses to store anything

export function remembered(name) {
  try {
    return choices[name] ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  choices[name] = value;
  try {
    localStorage.setItem(name, value);
  } catch {}
  app.render();
}

/** The answer's JSON. Throws the server's own words if it refuses. */
export async function ask(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
