// Lists what is wrong with the layout of the page on show. layout.py runs it.
(screenWidth) => {
  const FINGER = 43.5; // 44 px, less rounding
  const SMALLEST_TYPE = 11;
  const BLOCKS = "header, footer, .trouble, .panel, .bed, .board, .bubble, .asides > div";

  const faults = new Set();
  const box = (thing) => thing.getBoundingClientRect();
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const all = (selector) => [...document.querySelectorAll(`#page :is(${selector})`)].filter(isShown);
  const name = ({ localName, classList, ariaLabel, textContent }) =>
    `<${localName} ${classList}> ${(ariaLabel ?? textContent).slice(0, 30)}`;
  const shared = (one, other, from, to) => Math.min(one[to], other[to]) - Math.max(one[from], other[from]);
  const overlap = (one, other) => shared(one, other, "left", "right") > 1 && shared(one, other, "top", "bottom") > 1;

  function checkBlocks() {
    const blocks = all(BLOCKS);
    blocks.forEach((one, at) => {
      for (const other of blocks.slice(at + 1))
        if (!one.contains(other) && overlap(box(one), box(other))) faults.add(`${name(one)} overlaps ${name(other)}`);
    });
  }

  function checkTarget(target) {
    target.scrollIntoView({ block: "center" });
    const { x, y, width, height } = box(target);
    if (Math.min(width, height) < FINGER)
      faults.add(`${name(target)} is only ${width.toFixed()} x ${height.toFixed()}`);
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!target.contains(hit) && target.ariaDisabled !== "true")
      faults.add(`a tap on ${name(target)} lands on ${hit ? name(hit) : "nothing"}`);
  }

  function checkText(text) {
    const [parent, range] = [text.parentElement, new Range()];
    range.selectNodeContents(text);
    const words = box(range);
    if (!words.width || !isShown(parent) || getComputedStyle(parent).clipPath !== "none") return;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (!parent.closest("svg") && size < SMALLEST_TYPE) faults.add(`${name(parent)} has type of ${size} px`);
    if (words.left < -1 || words.right > screenWidth + 1) faults.add(`${name(parent)} runs off the screen`);
    for (let around = parent; around.id !== "page"; around = around.parentElement) {
      const [style, room] = [getComputedStyle(around), box(around)];
      const bounds = style.overflow !== "visible" || around.matches(`${BLOCKS}, .button`);
      const out = Math.max(
        words.width - shared(words, room, "left", "right"),
        words.height - shared(words, room, "top", "bottom"),
      );
      if (bounds && room.width && out > 2) faults.add(`${name(parent)} does not fit into ${name(around)}`);
    }
  }

  const width = document.documentElement.scrollWidth;
  if (width > screenWidth) faults.add(`the page is ${width} px wide`);
  for (const top of [document.documentElement.scrollHeight, 0]) {
    scrollTo(0, top);
    checkBlocks();
  }
  const texts = document.createTreeWalker(document.getElementById("page"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) if (texts.currentNode.data.trim()) checkText(texts.currentNode);
  all("button, a[href], input, select, summary, .die.ready").forEach(checkTarget);
  scrollTo(0, 0);
  return [...faults];
};
