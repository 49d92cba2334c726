// Draws what donka-web sends, and tells it what the guest does. The game itself is not here.

import { announce, chime, setTitle } from "./attention.js";
import { followBackButton } from "./back-button.js";
import { last, patchChildren } from "./dom.js";
import { copy, download } from "./exports.js";
import { keepingChatInPlace, keepingFocus, settleFocus } from "./focus.js";
import { effectOfTap, withGuesses, stillStands } from "./guesses.js";
import { liftCards } from "./hand.js";
import { listenToKeys } from "./keys.js";
import { setLanguage, words } from "./language.js";
import { Link } from "./link.js";
import { followArena } from "./measure.js";
import { flyLeavingCards, withMotion } from "./motion.js";
import { doubtLines, queueLine, settleLines } from "./outbox.js";
import { screen } from "./screen.js";
import { keepDraft, tabStorage } from "./storage.js";
import { noteTap, onCardTouched, shieldIfReplaced, shieldingMoved } from "./taps.js";

const BUBBLE_TIME = { chat: 6000, news: 3500 };

const app = document.getElementById("app");

const state = {
  received: null, // the latest frame, with the parts that frame.py gives it
  guesses: [], // the taps on cards that it does not show yet
  frame: null, // the frame to draw: the one received, with the guesses applied
  outage: "", // why the frame is out of date, while it is
  ending: "",
  panel: tabStorage.get("panel"), // "chat" or "line", the two things that the script opens itself
  lineAt: null, // the handle of the field that had the focus when the command line opened
  hasUnreadChat: false,
  bubble: null,
  downloads: [],
  showsPassword: false,
  usesKeys: false,
};

let incoming = {};
let ticket = "";

const link = new Link({
  heard(message) {
    ticket = message.ticket ?? ticket;
    if (message.frame) receive({ ...incoming, ...message.frame });
    if (message.told) showBubble(message.told);
    if (message.openLine) change({ panel: "line", lineAt: null });
    if (message.say) announce(message.say);
    if (message.ring) chime(message.ring);
    if (message.download) change({ downloads: download(message.download) });
  },
  lost(outage) {
    incoming = {};
    doubtLines();
    if (outage !== state.outage) announce([outage]);
    change({ outage, guesses: [] });
  },
  ended(ending) {
    incoming = {};
    doubtLines();
    announce([ending]);
    change({ ending, received: null, guesses: [], outage: "", panel: null });
  },
});

function receive(frame) {
  incoming = frame;
  // After a break the table stays in sight until there is something better to show.
  if (state.outage && !frame.arrived && !frame.cover) return;
  settleLines(frame, link);
  setLanguage(frame.language);
  document.body.classList.toggle("four-colours", frame.fourColours);
  const key = `${ticket} ${frame.number}`;
  const isUnasked = key === state.received?.key && frame.obeyed === state.received.obeyed;
  const changes = {
    received: { ...frame, key },
    guesses: frame.alert ? [] : state.guesses.filter((guess) => stillStands(guess, frame)),
    hasUnreadChat: state.hasUnreadChat && frame.feed.some(({ kind }) => kind === "chat"),
    outage: "",
  };
  if (isUnasked) shieldingMoved(() => change(changes));
  else change(changes);
}

function change(changes) {
  const before = state.frame;
  Object.assign(state, changes);
  const frame = (state.frame = withGuesses(state.received, state.guesses));
  if (state.panel === "chat" && frame?.arrived && !frame.mayChat) state.panel = null;
  if (state.panel === "chat") Object.assign(state, { hasUnreadChat: false, bubble: null });
  withMotion(before, frame, () => {
    keepingChatInPlace(state, () => keepingFocus(() => patchChildren(app, [screen(state)])));
    followArena();
  });
  flyLeavingCards(frame?.base.felt);
  settleFocus(state);
  shieldIfReplaced();
  setTitle(frame?.call);
}

addEventListener("pagehide", () => tabStorage.set("panel", state.panel));

let bubbleTimer = 0;

function showBubble(told) {
  const chat = last(told.filter(({ kind }) => kind === "chat"));
  const bubble = chat ?? last(told);
  const isUnread = Boolean(chat) && !chat.line.startsWith(`${state.frame?.player} `);
  change({ bubble, hasUnreadChat: state.hasUnreadChat || isUnread });
  clearTimeout(bubbleTimer);
  bubbleTimer = setTimeout(() => change({ bubble: null }), BUBBLE_TIME[bubble.kind]);
}

/** Returns whether it was sent. The handles of an out-of-date frame may mean something else. */
function tap(handle, fields) {
  return handle && !state.outage && link.send("tap", { handle: Number(handle), ...fields });
}

/** Before the next paint the cards only rise or fall. The rest is drawn straight after it. */
function guess(effect, card) {
  state.guesses.push({ serial: link.sent, effect, card, hand: state.frame.base.felt.hand });
  state.frame = withGuesses(state.received, state.guesses);
  liftCards(state.frame.base.felt);
  requestAnimationFrame(() => setTimeout(() => change({})));
}

/** `way` names the frame's handle: Esc leaves one level of the menu, and the cross all of it. */
function escape(way = "escape") {
  if (state.downloads.length) change({ downloads: [] });
  else if (state.panel) change({ panel: null });
  else if (state.frame?.arrived) tap(state.frame[way]);
}

followBackButton(() => {
  escape();
  return Boolean(state.frame);
});

const OWN_BUTTONS = {
  close: () => escape("close"),
  chat() {
    if (state.frame.cover) escape("close"); // it was chosen from the menu, which must close
    change({ panel: "chat" });
  },
  comeIn() {
    change({ ending: "" });
    link.open();
  },
  copy,
  showPassword: () => change({ showsPassword: !state.showsPassword }),
};

function press(button) {
  const { own, handle, by = 0, text, card, passes } = button.dataset;
  if (own) OWN_BUTTONS[own](button);
  if (own || !tap(handle, { by: Number(by), text })) return;
  const effect = card ? effectOfTap(state.frame.base.felt, card) : passes && "send";
  if (effect) guess(effect, card);
  else button.classList.add("pressed"); // the next drawing takes the class away
}

function putDown(card) {
  if (tap(state.frame.base.felt?.hand.click[card], { by: 1 })) guess("lower", card);
}

app.addEventListener("click", (event) => {
  const button = event.target.closest("[data-handle], [data-own]");
  if (button && !button.dataset.card) noteTap(event, button);
  if (button) press(button);
  else if (event.target.closest(".table")) putDown(state.frame.base.felt.hand.clicked);
});
onCardTouched({
  tap: press,
  isFinal: ({ dataset }) => effectOfTap(state.frame.base.felt, dataset.card) === "send",
  putDown: ({ dataset }) => putDown(dataset.card),
});

app.addEventListener("submit", (event) => {
  event.preventDefault();
  const { sends, answers } = event.target.dataset;
  const field = event.target.elements.text;
  const text = field.value;
  const [word, ...rest] = text.trim().split(" ");
  const isSay = sends === "line" && words.sayWords.includes(word.toLowerCase());
  const said = sends === "say" ? text.trim() : isSay && rest.join(" ");
  if (state.outage && !said) return;
  keepDraft(field, null);
  if (said) {
    queueLine(said, state.frame);
    settleLines(state.outage ? null : state.received, link);
  } else if (answers || (sends === "line" && state.lineAt && text.trim())) {
    tap(answers ?? state.lineAt, { text });
  } else if (text.trim()) {
    link.send("line", { text });
  }
  if (!answers) field.value = "";
  change({ panel: sends === "line" ? null : state.panel });
});

addEventListener("resize", () => change({}));
listenToKeys(state, { change, tap, escape });
change({});
link.open();
