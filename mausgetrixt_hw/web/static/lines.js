// A WebSocket for each view that is open. The secret ones are connected only while they are looked at.
// A phone that has slept is never told that its line is gone, so each line is asked whether it is alive.

import { app, ask, change } from "./app.js";
import { pause } from "./dom.js";

const RETRY_MS = 1000;
const PING_MS = 5000;
const PATIENCE_MS = 4000;
const lines = new Map();

/** The simulator drops a click that was meant for an earlier step than its own. */
export function send(view, order, facts) {
  write(lines.get(view), JSON.stringify({ do: order, step: app.goats?.table?.step, ...facts }));
}

export function keepOpen(views, onMessage) {
  for (const [view, line] of lines) {
    if (views.includes(view)) continue;
    hangUp(line);
    lines.delete(view);
    app[view] = null;
  }
  for (const view of views) if (!lines.has(view)) open(view, onMessage);
}

function open(view, onMessage) {
  const line = { view, socket: new WebSocket(`ws://${location.host}/ws/${view}`) };
  lines.set(view, line);
  line.socket.onmessage = ({ data }) => {
    line.silence = clearTimeout(line.silence);
    if (data !== "pong") onMessage(view, JSON.parse(data));
  };
  line.socket.onclose = () => lose(line);
}

function write(line, text) {
  if (line?.socket.readyState === WebSocket.OPEN) line.socket.send(text);
}

function pingAll() {
  for (const line of lines.values()) {
    if (line.lost) continue;
    line.silence ??= setTimeout(() => (lose(line), change({ online: false })), PATIENCE_MS);
    write(line, "ping");
  }
}

function hangUp(line) {
  line.lost = true;
  clearTimeout(line.silence);
  line.socket.onclose = line.socket.onmessage = null;
  line.socket.close();
}

/** The game may go on meanwhile, with another mouse player. So the secrets have to be asked for again. */
function lose(line) {
  hangUp(line);
  change({ alone: false });
  setTimeout(comeBack, RETRY_MS, line);
}

async function comeBack(line) {
  if (lines.get(line.view) !== line) return;
  const access = await Promise.race([ask("/api/permission").catch(() => null), pause(PATIENCE_MS)]);
  if (!access) {
    change({ online: false });
    return void setTimeout(comeBack, RETRY_MS, line);
  }
  if (lines.get(line.view) === line) lines.delete(line.view);
  change({ access, online: true });
}

setInterval(pingAll, PING_MS);
for (const waking of ["visibilitychange", "pageshow", "focus", "online"]) addEventListener(waking, pingAll);
