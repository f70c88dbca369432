// A puzzle's answer, a step at a time: moves on its board, or the server's pictures.

import { Board } from "./board.js";
import { button, h, picture, put, redraw, waiting } from "./dom.js";
import { gameChooser } from "./play.js";
import { ask, Latest } from "./server.js";

export async function showSolution(panel, context) {
  const { draft, shown, job, signal, memory } = context;
  const game = shown.puzzles.includes(memory.game) ? memory.game : shown.puzzles[0];
  put(panel, waiting("Searching"));
  const { message, fix, moves, steps } = await job("solve", { game });
  const chooser = gameChooser(shown.games.filter(({ puzzle }) => puzzle), game, context);
  const about = h("div", { class: "row centred" }, chooser, h("p", { class: "note" }, message, " ", fix));
  if (steps.length) {
    const frame = h("figure", { class: "drawing step" });
    const show = (n) => {
      const [caption, drawing] = steps[n];
      put(frame, picture(drawing, ""));
      return caption;
    };
    return redraw(panel, stepper(steps.length - 1, show), frame, about);
  }
  if (!moves || !shown.games.some(({ name }) => name === game)) return redraw(panel, about);
  const board = new Board(await job("table", { game })), latest = new Latest();
  const show = (n) => {
    ask("play", { ...draft.request, game, moves: moves.slice(0, n) }, AbortSignal.any([signal, latest.next()]))
      .then((position) => board.show(position), () => {});
    return n ? `Move ${n} of ${moves.length}: ${moves[n - 1]}` : "The start";
  };
  redraw(panel, stepper(moves.length, show), board.element, about);
}

/** `show` draws a step, from 0 to `last`, and gives its caption. */
function stepper(last, show) {
  const caption = h("p", { class: "status", role: "status" });
  const go = (to) => {
    slider.value = to;
    put(caption, h("b", {}, show(+slider.value)));
  };
  const slider = h("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Step", oninput: () => go(slider.value) });
  go(0);
  return [
    last > 0 && h("div", { class: "row centred" },
      button("‹ Back", () => go(+slider.value - 1)), slider, button("Next ›", () => go(+slider.value + 1), { class: "primary" })),
    caption,
  ];
}
