// Draws a screen that the tour kept, and lists what is wrong with its layout.

async () => {
  const [dom, drawing, measure, focus, language] = await Promise.all(
    ["dom", "screen", "measure", "focus", "language"].map((name) => import(`./${name}.js`)),
  );
  const SMALLEST_TARGET = 40;
  const LONGEST_WHOLE_WORD = 12;
  const SLACK = 2;
  const STACKS = [".hand", ".trick", ".avatar, .points"];
  const PICTURES = ".spot, .slot, .avatar, .points, .clock, .aid, .pass, .icon, .small-cards .sign, .held .card";

  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const area = ({ left, top, right, bottom }) =>
    Math.max(0, right - left) * Math.max(0, bottom - top);
  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen");

  window.draw = (kept) => {
    const state = { downloads: [], ...kept };
    if (state.frame) language.setLanguage(state.frame.language);
    const app = document.getElementById("app");
    app.replaceChildren();
    dom.patchChildren(app, [drawing.screen(state)]);
    measure.followArena();
    focus.settleFocus(state);
    for (const guard of document.getAnimations()) guard.finish();
  };

  /** Each word that is drawn, with a box for each line that it is on. */
  function wordsIn(root) {
    const [found, range] = [[], new Range()];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (!isShown(node.parentElement)) continue;
      for (const { 0: word, index } of node.data.matchAll(/[\p{L}\d]+/gu)) {
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        // A line's box is taller than its letters.
        const boxes = [...range.getClientRects()].map(({ left, top, right, bottom, height }) => {
          return { left, right, top: top + height / 5, bottom: bottom - height / 6 };
        });
        found.push({ name: word, element: node.parentElement, boxes });
      }
    }
    return found;
  }

  const knownClippers = new Map();

  /** The elements that cut off what overflows them, from `element` outwards. */
  function clippers(element) {
    if (!element) return [];
    if (!knownClippers.has(element)) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(element);
      const edge = element.getBoundingClientRect();
      const own = overflowX === "visible" ? [] : [{ parent: element, edge, overflowY, textOverflow }];
      knownClippers.set(element, [...own, ...clippers(element.parentElement)]);
    }
    return knownClippers.get(element);
  }

  /** What is left of a box in sight, and whether the rest is lost without a sign or a way to it. */
  function inSight(element, whole) {
    let [box, isLost] = [whole, false];
    for (const { parent, edge, overflowY, textOverflow } of clippers(element)) {
      const before = box;
      box = common(box, edge);
      const isCutSideways = before.left < edge.left - SLACK || before.right > edge.right + SLACK;
      const isCutAcross = before.top < edge.top - SLACK || before.bottom > edge.bottom + SLACK;
      // Facts in the title bar are left out whole when there is no room for them.
      const isLeftOut = !area(box) && parent.closest(".heading, .last, .bubble");
      isLost ||= isCutSideways && textOverflow !== "ellipsis" && !isLeftOut;
      isLost ||= isCutAcross && overflowY === "hidden" && !isLeftOut;
      if (!area(box)) break;
    }
    return { box, isLost };
  }

  function* textFaults(layer) {
    const parts = [];
    for (const { name, element, boxes } of wordsIn(layer)) {
      const lines = new Set(boxes.map(({ top }) => Math.round(top / 8)));
      if (lines.size > 1 && name.length <= LONGEST_WHOLE_WORD) yield `"${name}" is split`;
      for (const { box, isLost } of boxes.map((each) => inSight(element, each))) {
        if (isLost) yield `"${name}" is cut off`;
        parts.push({ name: `"${name}"`, element, box });
      }
    }
    if (!isShown(layer)) yield "nothing is shown";
    for (const element of all(layer, PICTURES).filter(isShown)) {
      const { box, isLost } = inSight(element, element.getBoundingClientRect());
      const name = element.getAttribute("class");
      if (isLost && !element.closest(".held")) yield `${name} is cut off`;
      parts.push({ name, element, box });
    }
    const mayMeet = (one, other) =>
      one.contains(other) ||
      other.contains(one) ||
      STACKS.some((stack) => one.closest(stack) && other.closest(stack)) ||
      [one, other].some((each) => each.closest("thead, .sum")); // these lie over the rest
    for (const [index, one] of parts.entries()) {
      for (const other of parts.slice(0, index)) {
        const { left, top, right, bottom } = common(one.box, other.box);
        const isOver = right - left > SLACK && bottom - top > SLACK;
        if (isOver && !mayMeet(one.element, other.element)) {
          yield `${one.name} lies over ${other.name}`;
        }
      }
    }
  }

  function* targetFaults(layer) {
    for (const target of all(layer, "button, input, a").filter(isShown)) {
      const name = target.ariaLabel ?? target.textContent;
      if (target.closest(".content, .foot, .sign-in")) target.scrollIntoView({ block: "center" });
      const { left, top, width, height } = target.getBoundingClientRect();
      const owns = ([x, y]) => target.contains(document.elementFromPoint(left + x, top + y));
      // A card is tapped on the corner that its neighbours leave free.
      const edges = [0.5, SMALLEST_TARGET - 0.5];
      const points = target.matches(".held")
        ? edges.flatMap((x) => edges.map((y) => [x, y]))
        : [0.2, 0.5, 0.7].map((share) => [share * width, height / 2]);
      if (Math.min(width, height) < SMALLEST_TARGET) yield `${name} is too small to tap`;
      else if (!points.every(owns)) yield `${name} cannot be tapped`;
    }
  }

  function* roomFaults(layer) {
    for (const content of all(layer, ".content, .feed").filter(isShown)) {
      const twoLines = 3 * parseFloat(getComputedStyle(content).fontSize);
      if (content.clientHeight < Math.min(twoLines, content.scrollHeight)) yield "no room to read";
    }
  }

  window.layoutFaults = () => {
    knownClippers.clear();
    const layers = [".command, .downloads", ".side.open", ".cover", ".room", ".sign-in"];
    const layer = layers.map((each) => document.querySelector(each)).find(Boolean);
    return [...new Set([...textFaults(layer), ...roomFaults(layer), ...targetFaults(layer)])];
  };
};
