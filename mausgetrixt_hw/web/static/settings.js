// A real box's settings: all that its spoken menu has, and what a parent would otherwise need a terminal for.
import { app, change, say, sayIfAny } from "./app.js";
import { art, button, h, range, sign } from "./dom.js";
import { GAMES } from "./games.js";
import { send } from "./lines.js";
import { namesButton } from "./names.js";
import { option } from "./new-game.js";
import { notice, small } from "./parts.js";
import { WORDS } from "./words.js";

const ENDS_A_GAME = ["game", "new-game", "previous-game"];
const COMMAND_SIGNS = { "new-game": "plus", "previous-game": "undo", "rules-aloud": "sound", "shut-down": "no" };

export function settingsView() {
  const state = app.settings;
  if (!state?.values) return null;
  if (state.calibrating) return notice(sign("wrench"), say("calibrating"));
  if (app.toConfirm) return areYouSure(app.toConfirm);
  const ofTheGames = Object.values(GAMES).flatMap((game) => game.settings ?? []);
  const choices = (names) => names.filter((name) => name in state.choices).map(choice);
  return h(
    "div.settings",
    null,
    panel("playing", choices(["game", ...ofTheGames, "hints"]), [
      namesButton(say("names")),
      commands("new-game", "previous-game", "rules-aloud"),
    ]),
    panel("voice and lamps", [choices(["language", "talk"]), volumes(state), lamp(state)], [
      small("test", "sound", () => send("settings", "test")),
    ]),
    panel("the box", app.restoring && h("p", { role: "status" }, app.restoring), [
      download("/api/backup", "download backup"),
      restoreButton(),
      download("/api/report", "download report"),
      commands("shut-down"),
    ]),
  );
}

const panel = (title, content, actions) =>
  h("section.panel.sheet", null, h("h2", null, say(title)), content, h("div.actions", null, actions));

function order(what, name, value) {
  const go = (sure) => send("settings", what, { name, value, sure });
  if (name === "shut-down") change({ toConfirm: { question: "switch off?", go } });
  else if (app.settings.in_mid_game && ENDS_A_GAME.includes(name)) change({ toConfirm: { question: "end the game?", go } });
  else go(false);
}

function areYouSure({ question, go }) {
  const close = () => change({ toConfirm: null });
  const answers = [
    button(say("no"), "no", close, { class: "go", "data-first": "no" }),
    button(say("yes"), "yes", () => (go(true), close()), { class: "stop" }),
  ];
  return notice(art("goat-1"), say(question), h("div.actions", null, answers));
}

function choice(name) {
  const one = (value) => {
    const input = { name, checked: app.settings.values[name] === value, onchange: () => order("set", name, value) };
    return option(input, label(name, value), sayIfAny(`about ${value}`));
  };
  return h("fieldset", { key: name, name }, h("legend", null, say(`form ${name}`)), app.settings.choices[name].map(one));
}

function label(name, value) {
  if (name === "language") return WORDS[value].language;
  return sayIfAny(`${name} ${value}`) ?? sayIfAny(`choose ${value}`) ?? value;
}

function volumes({ volume, loudest }) {
  const scale = (name, now, most) => {
    const step = (value) => option({ name, checked: value === now, onchange: () => order("set", name, value) }, String(value));
    return h("fieldset", { key: name, name }, h("legend", null, say(`form ${name}`)), range(most).map(step));
  };
  return [scale("volume", volume, loudest), scale("loudest", loudest, 10)];
}

const lamp = (state) => h("p", { role: "status" }, state.lamp && say("lamp is on", { lamp: say(`lamp ${state.lamp}`) }));

const commands = (...names) =>
  names
    .filter((name) => app.settings.commands.includes(name))
    .map((name) => small(`run ${name}`, COMMAND_SIGNS[name], () => order("run", name)));

const download = (href, words) => h("a.button.small", { href, download: "" }, sign("down"), say(words));

function restoreButton() {
  const chosen = ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (file) change({ toConfirm: { question: "restore?", go: () => restore(file) } });
  };
  const choose = () => document.getElementById("backup").click();
  return [small("restore", "undo", choose), h("input", { id: "backup", type: "file", hidden: true, onchange: chosen })];
}

async function restore(file) {
  change({ restoring: say("restoring") });
  try {
    const response = await fetch("/api/restore", { method: "POST", body: file });
    change({ restoring: response.ok ? say("restored") : `${say("not restored")} ${await response.text()}` });
  } catch {
    change({ restoring: say("not answered") });
  }
}
