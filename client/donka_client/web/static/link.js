// The connection to donka-web, kept up through locked screens and restarts, and what the browser
// keeps for it between connections.

import { words } from "./text.js";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 3000;
const LONGEST_SILENCE = 12000; // donka-web says something every five seconds
const TOO_BIG = 1009;
const KEPT = ["settings", "keyring"];

// For a browser that refuses storage: the seat then lasts as long as the page does.
const inMemory = {};

function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`donka.${name}`)) ?? inMemory[name];
  } catch {
    return inMemory[name];
  }
}

function keep(name, document) {
  inMemory[name] = document;
  try {
    localStorage.setItem(`donka.${name}`, JSON.stringify(document));
  } catch {
    // It is in memory.
  }
}

export class Link {
  #socket = null;
  #timer = 0;
  #pause = FIRST_PAUSE;
  #heardAt = 0;
  #hasEnded = false;
  #isResuming = performance.getEntriesByType("navigation")[0]?.type !== "navigate";

  /** `listener` has `heard(message)`, `lost(reason)` and `ended(reason)`. */
  constructor(listener) {
    this.listener = listener;
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("online", () => this.#wake());
  }

  open() {
    this.#drop();
    this.#hasEnded = false;
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/play`));
    socket.onopen = () => this.#sayHello();
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => (code === TOO_BIG ? this.#end(words.tooBig) : this.#retry());
    this.#expectNews();
  }

  send(type, fields) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify({ type, ...fields }));
    }
  }

  #sayHello() {
    const { lang, dataset } = document.documentElement;
    this.send("hello", {
      version: dataset.version,
      language: lang,
      table: new URLSearchParams(location.search).get("join")?.slice(0, 100),
      resuming: this.#isResuming,
      ...Object.fromEntries(KEPT.map((name) => [name, recall(name)])),
    });
  }

  #hear(message) {
    this.#expectNews();
    for (const name of KEPT) if (name in message) keep(name, message[name]);
    if (message.frame?.arrived) {
      // A link to a table is followed once: a reload goes to wherever the guest is by then.
      if (location.search) history.replaceState(null, "", location.pathname);
      this.#pause = FIRST_PAUSE;
      this.#isResuming = true;
    }
    if (message.reload) location.reload();
    else if (message.retry) this.#retry(message.retry);
    else if (message.ending) this.#end(message.ending);
    else this.listener.heard(message);
  }

  #expectNews() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), LONGEST_SILENCE);
  }

  #retry(reason = words.reconnecting) {
    this.#drop();
    this.listener.lost(reason);
    // A tab out of sight waits to be looked at, or it would take the seat from the one in use.
    this.#timer = setTimeout(() => document.hidden || this.open(), this.#pause);
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }

  /** A phone that was locked may hold a socket that is dead without knowing it. */
  #wake() {
    const isDoubtful = !this.#socket || Date.now() - this.#heardAt > LONGEST_SILENCE / 2;
    if (document.hidden || this.#hasEnded || !isDoubtful) return;
    this.listener.lost(words.reconnecting);
    this.open();
  }

  #end(reason) {
    this.#drop();
    this.#hasEnded = true;
    this.listener.ended(reason);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
