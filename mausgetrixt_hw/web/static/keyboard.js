// Enter does what the focus shows, and each new move puts the focus on the thing to do next: [data-first].

const NEXT = "[data-start], [data-first]:not(:disabled)"; // the first screen's Play comes before the table
const root = document.documentElement;
let focusedFor = null;

// page.css draws the focus only under this class. A tap hides it, and a key brings it back.
const isShown = () => root.classList.contains("keys");
const show = (shown) => root.classList.toggle("keys", shown);

/** Leaves the focus in the header, unless a new screen has opened. */
export function moveFocus(newScreen) {
  const [next, now] = [document.querySelector(NEXT), document.activeElement];
  const newMove = next?.dataset.first !== focusedFor && !now.closest("header, footer");
  const lost = now === document.body || now.disabled;
  if (isShown() && (newScreen || newMove || lost)) next?.focus({ preventScroll: newScreen });
  focusedFor = next?.dataset.first;
}

function onKey(event) {
  const wasShown = isShown() || event.target.matches("input:not([type])"); // a caret shows it too
  show(true);
  moveFocus(false);
  if (event.key !== "Enter") return;
  if (!wasShown) document.querySelector(NEXT)?.focus();
  if (!wasShown || event.repeat) event.preventDefault();
  else if (event.target.type === "radio") choose(event);
}

/** A browser would send the whole form. This takes the one choice, and goes on to the next. */
function choose(event) {
  event.preventDefault();
  const radio = event.target;
  radio.click();
  const stops = [...radio.form.querySelectorAll(":checked, [type=submit]")];
  stops[stops.indexOf(radio) + 1]?.focus();
}

show(!matchMedia("(pointer: coarse)").matches);
addEventListener("keydown", onKey, true);
addEventListener("pointerdown", () => show(false), true);
