// The design being worked on. Its text is the truth, and the server makes every change to it.

import { notice } from "./dom.js";
import { recall, remember } from "./files.js";
import { ask, Latest } from "./server.js";

const ONE_BREATH = 1500;

export class Draft {
  /** What the server last said of it: `values`, `workshop_values`, and `shown` or a `mistake`. */
  reply = {};
  #past = [];
  #last = {};
  #queue = [];
  #latest = new Latest();
  #busy = false;

  constructor(entry, usualWorkshop, onchange) {
    Object.assign(this, { entry, onchange, name: entry.stem ?? entry.name });
    Object.assign(this, { text: entry.text, files: {} }, recall(`draft ${entry.name}`));
    this.workshop = recall("workshop", usualWorkshop);
    this.usualWorkshop = usualWorkshop;
  }

  /** The design, as every job wants it. */
  get request() {
    return { text: this.text, workshop: this.workshop, files: this.files, name: this.name };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** `settings` are dotted keys. A null takes its key out. */
  set(settings) {
    const last = this.#queue.at(-1);
    if (last?.settings) Object.assign(last.settings, settings);
    else this.#queue.push({ settings: { ...settings } });
    this.#send();
  }

  /** A value as it is typed in a design file. */
  type(key, toml) {
    this.#queue.push({ typed: `${key}=${toml}` });
    this.#send();
  }

  /** `base` is the text that the grid was made from, and `cells` all that is changed on it since. */
  paint(base, key, cells) {
    this.#queue.push({ paint: { base, key, cells } });
    this.#send();
  }

  /** A new `text` or `workshop`, which makes all work on the old one needless. */
  replace(texts, undoable = true) {
    if (undoable) this.#keep("");
    Object.assign(this, texts);
    this.#queue = [{}];
    this.#busy = false;
    this.#send();
  }

  /** The digits of a number, typed one by one, are one step to undo. */
  #keep(keys) {
    const goesOn = keys && keys === this.#last.keys && Date.now() - this.#last.time < ONE_BREATH;
    if (!goesOn) this.#past.push({ text: this.text, workshop: this.workshop });
    this.#last = { keys, time: Date.now() };
  }

  undo() {
    this.#last = {};
    if (this.canUndo) this.replace(this.#past.pop(), false);
  }

  close() {
    this.#latest.next();
  }

  /** Each change is made to the text that the one before gave back. */
  async #send() {
    if (this.#busy || !this.#queue.length) return;
    const signal = this.#latest.next();
    this.#busy = true;
    try {
      const change = this.#queue.shift(), reply = await ask("open", { ...this.request, ...change }, signal);
      const { text, workshop } = reply;
      if (text !== this.text || workshop !== this.workshop) this.#keep(Object.keys(change.settings ?? {}).join());
      Object.assign(this, { text, workshop, reply });
      remember(`draft ${this.entry.name}`, text === this.entry.text ? null : { text, files: this.files });
      remember("workshop", workshop === this.usualWorkshop ? null : workshop);
      this.onchange(this.#queue.length === 0);
    } catch (error) {
      if (signal.aborted) return;
      notice(error.message);
    }
    this.#busy = false;
    this.#send();
  }
}
