// Playing any game: the server lists the legal moves with their sites, and the page matches clicks.

import { Board } from "./board.js";
import { button, h, picture, put, redraw, select, waiting } from "./dom.js";
import { ask, Latest, pause } from "./server.js";

const PLAYERS = [["person", "Person"], ["random", "Computer, easy"], ["greedy", "Computer, fair"], ["search", "Computer, strong"]];
/** Time to see one move before the computer makes the next. */
const BREATH = 450;
const MOST_BUTTONS = 24;

export function gameChooser(games, chosen, { memory, again }) {
  const choose = (name) => {
    memory.game = name;
    again();
  };
  const alike = (game) => games.some((other) => other !== game && other.title === game.title);
  const options = games.map((game) => [game.name, alike(game) ? `${game.title}: ${game.name}` : game.title]);
  return games.length > 1 && select(options, chosen, choose, { "aria-label": "Game", "data-id": "game" });
}

export async function showPlay(panel, context) {
  const { draft, shown, job, memory } = context;
  const game = shown.games.find(({ name }) => name === memory.game) ?? shown.games[0];
  const key = JSON.stringify([draft.text, game.name]);
  if (memory.key !== key) Object.assign(memory, { key, moves: [], seed: newSeed() });
  if (memory.seats?.length !== game.sides.length) memory.seats = game.sides.map((_, seat) => (seat ? "search" : "person"));
  if (!panel.firstChild) put(panel, waiting("Setting out the pieces"));
  const table = await job("table", { game: game.name });
  await new Sitting(panel, table, game.name, context).send({});
}

const newSeed = () => Math.floor(Math.random() * 1e9);

class Sitting {
  #latest = new Latest();

  constructor(panel, table, game, context) {
    Object.assign(this, { table, game, context, memory: context.memory, chosen: [], hint: null, words: "" });
    context.signal.addEventListener("abort", () => this.#latest.next());
    this.board = new Board(table, (site) => this.click(site));
    this.status = h("p", { class: "status", role: "status" });
    this.side = h("div", { class: "beside" });
    redraw(panel, h("div", { class: "play" }, this.status, this.board.element, this.side), rulesOf(table));
  }

  request(more) {
    const { moves, seed, seats } = this.memory;
    const computer = seats.flatMap((who, seat) => (who === "person" ? [] : [seat]));
    const level = seats[this.position?.player];
    const player = level && level !== "person" ? level : "search";
    return { ...this.context.draft.request, game: this.game, moves, seed, computer, player, ...more };
  }

  /** Make a move, or none, and then let chance and the computer go on until a person is to move. */
  async send(more) {
    const signal = this.#latest.next();
    this.moving = true;
    try {
      this.take(await ask("play", this.request(more), signal));
      this.context.signal.throwIfAborted();
    } catch (error) {
      this.moving = false;
      if (!this.position) throw error;
      if (!signal.aborted) this.say(error.message);
      return;
    }
    this.goOn(signal).catch((error) => signal.aborted || this.say(error.message));
  }

  async goOn(signal) {
    while (!this.position.result && !this.position.persons_turn) {
      const unseen = this.table.secrets && this.position.player < 0;
      const [next] = await Promise.all([ask("think", this.request({ action: "step" }), signal), pause(unseen ? 0 : BREATH, signal)]);
      if (next.moves.length === this.position.moves.length) return;
      this.take(next);
    }
  }

  take(position) {
    const people = this.memory.seats.filter((who) => who === "person").length;
    if (position.persons_turn) {
      this.curtain = this.table.secrets && people > 1 && position.player !== this.seen;
    }
    Object.assign(this, { position, chosen: [], hint: null, words: "", moving: false });
    this.memory.moves = position.moves;
    this.board.show(position);
    this.draw();
  }

  /** The legal moves that begin with the sites clicked so far. */
  matching(chosen = this.chosen) {
    if (!this.position.persons_turn || this.curtain) return [];
    return this.position.legal.filter(([, sites]) => chosen.every((site, i) => sites[i] === site));
  }

  click(site) {
    if (this.moving) return;
    const further = [...this.chosen, site], again = this.chosen.at(-1) === site;
    if (this.matching(further).length) this.chosen = further;
    else this.chosen = !again && this.matching([site]).length ? [site] : [];
    const moves = this.matching();
    if (this.chosen.length && moves.length === 1 && moves[0][1].length === this.chosen.length) this.send({ move: moves[0][0] });
    else this.draw();
  }

  async askHint() {
    const signal = this.#latest.next();
    this.say("Thinking…");
    try {
      ({ hint: this.hint } = await ask("think", this.request({ action: "hint" }), signal));
      this.say(this.hint ? `Try ${this.hint}.` : "There is no hint to give.");
    } catch (error) {
      if (!signal.aborted) this.say(error.message);
    }
  }

  say(words) {
    this.words = words;
    this.draw();
  }

  /** Change the game or who plays it, and go on from there. */
  rearrange(changes) {
    Object.assign(this.memory, changes);
    this.send({});
  }

  draw() {
    const { position, table, chosen } = this, moves = this.matching();
    const open = new Set(moves.map(([, sites]) => sites[chosen.length]).filter((site) => site !== undefined));
    this.board.offer(open, chosen, position.legal.find(([name]) => name === this.hint)?.[1]);
    const mover = table.sides[position.player];
    const turn = !mover ? "Chance decides…" : !position.persons_turn ? `${mover.name} is thinking…`
      : table.sides.length > 1 ? `${mover.name} to move` : "Your move";
    this.status.classList.toggle("over", Boolean(position.result));
    put(this.status,
      !position.result && mover && h("i", { class: "swatch", colour: mover.colour }),
      h("b", {}, position.result || turn),
      h("span", {}, [!position.result && !this.curtain && position.status, this.words].filter(Boolean).join(" · ")));
    const fresh = () => this.rearrange({ moves: [], seed: newSeed() });
    redraw(this.side,
      this.curtain ? this.reveal(mover) : this.otherMoves(moves),
      gameChooser(this.context.shown.games, this.game, this.context),
      table.sides.map((side, seat) => this.seat(side, seat)),
      this.hand((piece) => piece.seat < 0),
      h("div", { class: "row" },
        button("Take back", () => this.send({ action: "undo" }), { disabled: !position.can_undo, "data-id": "back" }),
        button("Hint", () => this.askHint(), { disabled: !position.persons_turn || this.curtain, "data-id": "hint" }),
        button("New game", fresh, { class: position.result ? "primary" : null, "data-id": "new" })),
      position.persons_turn && !this.curtain && this.typing(),
      h("ol", { class: "record", "aria-label": "The last moves" }, position.recent.filter(({ name }) => name).reverse()
        .map(({ seat, name }) => h("li", {}, h("i", { class: "swatch", colour: table.sides[seat]?.colour ?? "transparent" }), name))));
  }

  reveal({ name }) {
    const show = () => {
      Object.assign(this, { curtain: false, seen: this.position.player });
      this.draw();
    };
    return button(`Show ${name}’s hand`, show, { class: "primary", "data-id": "move" });
  }

  /** Moves that no further click can pick: a pass, a card, or one of several on the same sites. */
  otherMoves(moves) {
    const names = moves.filter(([, sites]) => this.table.typed || sites.length === this.chosen.length).map(([name]) => name);
    if (!names.length) return null;
    const play = (move) => this.moving || this.send({ move });
    if (names.length > MOST_BUTTONS) {
      return select([["", "Choose a move"], ...names.map((name) => [name, name])], "", play, { "aria-label": "Move", "data-id": "move" });
    }
    return h("div", { class: "chips" }, names.map((name) => button(name, () => play(name), { "data-id": "move" })));
  }

  typing() {
    const onkeydown = ({ key, target }) => key === "Enter" && target.value.trim() && this.send({ move: target.value });
    const example = !this.table.typed && this.position.legal[0]?.[0];
    const placeholder = example ? `Or type a move: ${example}` : "Type your move, then Enter";
    return h("input", { type: "text", placeholder, "aria-label": "Type a move", "data-id": "typed", autocapitalize: "off", onkeydown });
  }

  seat({ name, colour }, seat) {
    const { seats } = this.memory, score = this.position.scores?.[seat];
    const change = (who) => this.rearrange({ seats: seats.with(seat, who) });
    return h("div", { class: "seat" },
      seats.length > 1 && [
        h("span", {}, h("i", { class: "swatch", colour }), name, score !== undefined && h("b", {}, ` ${score}`)),
        select(PLAYERS, seats[seat], change, { "aria-label": `Who plays ${name}`, "data-id": `seat ${seat}` }),
      ],
      this.hand((piece) => piece.seat === seat));
  }

  hand(wanted) {
    const pieces = this.curtain ? [] : this.position.hands.filter(wanted);
    return pieces.length > 0 && h("ul", { class: "hand", "aria-label": "In hand" }, pieces.map(({ drawing, kind, label, count }) =>
      h("li", {}, drawing ? picture(drawing, `${kind} ${label}`) : h("span", {}, label || kind), count > 1 && `× ${count}`)));
  }
}

function rulesOf({ aim, rules }) {
  const tags = { heading: ["h3"], text: ["p"], item: ["p", { class: "item" }] };
  return h("details", { class: "rules" }, h("summary", {}, "How to play"),
    h("p", {}, h("b", {}, aim)), rules.map(([kind, words]) => h(tags[kind][0], tags[kind][1], words)));
}
