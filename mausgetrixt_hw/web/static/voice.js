// Plays cues as the box's playlist does: one after the other, with clicks and a loop alongside.

import { language, remembered, simulated } from "./app.js";

const MOST_WAITING = 30;
const clips = new Map();
let context, playing, looping;
let waiting = [];

export const soundIsOn = () => (remembered("sound") ?? (simulated() ? "on" : "off")) === "on";

/** Browsers allow sound only from a click or a key on. */
export function wake() {
  context ??= new AudioContext();
  context.resume();
}

export function hear(cue) {
  if (!context || !soundIsOn()) return;
  const spokenIn = cue.language ?? language();
  const texts = cue.spoken ? cue.clips[spokenIn] : [];
  const urls = texts.map((text) => `/words/${spokenIn}?${new URLSearchParams({ text })}`);
  makeWay(cue, texts.length > 0);
  if (cue.loop || cue.ends.includes(looping?.cue.sound)) loop(cue.loop && cue);
  if (cue.sound === "click" && !urls.length) return void start({ url: "/sounds/click", cue });
  if (cue.sound && !cue.loop) urls.unshift(`/sounds/${cue.sound}`);
  urls.forEach(load);
  waiting = [...waiting, ...urls.map((url) => ({ url, cue }))].slice(-MOST_WAITING);
  playOn();
}

export function hush() {
  drop(() => true);
  loop(null);
}

function makeWay(cue, hasWords) {
  const isEarlier = (part) => part.cue.moment < cue.moment;
  if (cue.fresh) drop((part) => !part.cue.vital);
  if (cue.fresh || cue.asks) drop((part) => part.cue.asks && isEarlier(part)); // it has had its answer
  if (!cue.yields && (hasWords || cue.reveals)) drop((part) => part.cue.yields && isEarlier(part));
  if (cue.fleeting) drop((part) => part.cue.name === cue.name && part !== playing);
  if (cue.goat) drop((part) => part.cue.aside && isEarlier(part) && part !== playing);
}

function drop(isStale) {
  waiting = waiting.filter((part) => !isStale(part));
  if (playing && isStale(playing)) {
    stop(playing);
    playing = null; // at once, even if its clip is still on its way
  }
}

function loop(cue) {
  if (looping) stop(looping);
  looping = cue && { url: `/sounds/${cue.sound}`, cue, fadesAt: context.currentTime + cue.loop.seconds };
  if (looping) start(looping);
}

async function playOn() {
  if (playing || !waiting.length) return;
  const part = (playing = waiting.shift());
  await start(part);
  if (playing === part) playing = null;
  playOn();
}

async function start(part) {
  const buffer = await load(part.url);
  if (!buffer || part.stopped) return;
  part.source = new AudioBufferSourceNode(context, { buffer, loop: Boolean(part.fadesAt) });
  part.source.connect(part.fadesAt ? fader(part) : context.destination);
  part.source.start();
  if (part.fadesAt) part.source.stop(part.fadesAt + part.cue.loop.fade);
  await new Promise((ended) => (part.source.onended = ended));
}

/** A loop fades by the clock alone, so that it tells nothing about the mouse player. */
function fader({ fadesAt, cue }) {
  const node = new GainNode(context);
  node.gain.setValueAtTime(1, fadesAt).linearRampToValueAtTime(0, fadesAt + cue.loop.fade);
  node.connect(context.destination);
  return node;
}

function stop(part) {
  part.stopped = true;
  part.source?.stop();
}

function load(url) {
  if (!clips.has(url)) {
    const decoded = fetch(url)
      .then((response) => response.arrayBuffer())
      .then((bytes) => context.decodeAudioData(bytes));
    clips.set(
      url,
      decoded.catch(() => void clips.delete(url)),
    );
  }
  return clips.get(url);
}
