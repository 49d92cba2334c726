// Draws what donka-web sends, and tells it what the guest does. The game itself is not here.

import { announce, chime, download, setTitle } from "./attention.js";
import { followBackButton } from "./back.js";
import { patchChildren } from "./dom.js";
import { settleFocus } from "./focus.js";
import { listenToKeys } from "./keys.js";
import { Link } from "./link.js";
import { keepDraft, tabMemory } from "./memory.js";
import { withMotion } from "./motion.js";
import { isCovered, screen } from "./screen.js";
import { setLanguage } from "./text.js";

const BUBBLE_TIME = { chat: 6000, news: 3500 };

const app = document.getElementById("app");

const state = {
  frame: null, // the parts are those of frame.py
  outage: "", // why the frame is out of date, while it is
  ending: "",
  panel: tabMemory.get("panel") ?? null, // "chat" or "line", the two things that the script opens by itself
  hasUnreadChat: false,
  bubble: null,
  downloads: {}, // under the key of the page that they belong to
  usesKeys: false,
};

let incoming = {};
let ticket = "";

const link = new Link({
  heard(message) {
    ticket = message.ticket ?? ticket;
    if (message.frame) {
      incoming = { ...incoming, ...message.frame };
      // After a break the table stays in sight until there is something better to show.
      if (incoming.arrived || incoming.cover || !state.outage) {
        setLanguage(incoming.language);
        document.body.classList.toggle("four-colours", incoming.fourColours);
        change({ frame: { ...incoming, key: `${ticket} ${incoming.number}` }, outage: "" });
      }
    }
    if (message.told) showBubble(message.told);
    if (message.openLine) change({ panel: "line" });
    if (message.say) announce(message.say);
    if (message.ring) chime();
    if (message.download) change({ downloads: { [state.frame.key]: download(message.download) } });
  },
  lost(outage) {
    incoming = {};
    if (outage !== state.outage) announce([outage]);
    change({ outage });
  },
  ended(ending) {
    incoming = {};
    announce([ending]);
    change({ ending, frame: null, outage: "", panel: null });
  },
});

function change(changes) {
  const before = state.frame;
  Object.assign(state, changes);
  if (state.panel === "chat" && state.frame && !state.frame.mayChat) state.panel = null;
  if ("panel" in changes) tabMemory.set("panel", state.panel);
  if (state.panel === "chat") Object.assign(state, { hasUnreadChat: false, bubble: null });
  withMotion(before, state.frame, () => patchChildren(app, [screen(state)]));
  settleFocus(state);
  setTitle(state.frame?.call);
  syncBackButton(isCovered(state));
}

let bubbleTimer = 0;

function showBubble(told) {
  const chat = told.findLast(([, kind]) => kind === "chat");
  const [text, kind] = chat ?? told.at(-1);
  change({ bubble: { text, kind }, hasUnreadChat: state.hasUnreadChat || Boolean(chat) });
  clearTimeout(bubbleTimer);
  bubbleTimer = setTimeout(() => change({ bubble: null }), BUBBLE_TIME[kind]);
}

/** Handles belong to a connection, so those of an old frame are never sent on a new one. */
function tap(handle, fields) {
  if (handle && !state.outage) link.send("tap", { handle: Number(handle), ...fields });
}

function escape() {
  if (state.panel) change({ panel: null });
  else if (state.frame?.arrived) tap(state.frame.escape);
}

const syncBackButton = followBackButton(escape);

const OWN_BUTTONS = {
  close: escape,
  chat() {
    if (state.frame.cover) escape(); // the menu, from which it was chosen
    change({ panel: "chat" });
  },
  comeIn() {
    change({ ending: "" });
    link.open();
  },
};

app.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-handle], [data-own]")?.dataset;
  if (data?.own) OWN_BUTTONS[data.own]();
  else if (data) tap(data.handle, { by: Number(data.by ?? 0), text: data.text });
});

app.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const { sends, answers } = form.dataset;
  const field = form.elements.text;
  const text = field.value;
  if (state.outage || state.frame.isOffline) return;
  keepDraft(field, null);
  if (answers) tap(answers, { text });
  else if (text.trim()) link.send(sends, { text });
  if (!answers) field.value = "";
  if (sends === "line") change({ panel: null });
});

addEventListener("pointerdown", () => state.usesKeys && change({ usesKeys: false }));
listenToKeys(state, { change, tap, escape });
change({});
link.open();
