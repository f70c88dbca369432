// A grid on which to click or drag holes, walls and start positions.

import { button, h, redraw, roving, svg, toggles } from "./dom.js";

export function showGrids(panel, context) {
  const { draft, shown, memory } = context;
  const grid = shown.grids.find(({ key }) => key === memory.key) ?? shown.grids[0];
  const again = (changes) => {
    Object.assign(memory, changes);
    showGrids(panel, context);
  };
  const blank = grid.marks.at(-1).mark;
  const brush = grid.marks.some(({ mark }) => mark === memory.brush) ? memory.brush : grid.marks[0].mark;
  // While the design has a mistake the server shows no new grid, so this one gathers the strokes.
  grid.strokes ??= {};

  const spots = grid.cells.map((cell) => svg("rect", {
    x: cell.x - 0.45, y: -cell.y - 0.45, width: 0.9, height: 0.9, rx: grid.lattice === "triangle" ? 0.45 : 0.14,
    role: "button", "data-id": cell.name,
  }));
  const dress = (i) => {
    const { name, colour } = grid.marks.find(({ mark }) => mark === grid.cells[i].mark) ?? grid.marks.at(-1);
    spots[i].style.fill = colour;
    spots[i].setAttribute("aria-label", `${grid.cells[i].name}: ${name}`);
  };
  spots.forEach((_, i) => dress(i));
  roving(spots, grid.cells, Math.max(grid.cells.findIndex(({ name }) => name === memory.last), 0));

  let ink = null;
  const stroke = (spot) => {
    const i = spots.indexOf(spot), cell = grid.cells[i];
    if (!cell) return;
    ink ??= cell.mark === brush ? blank : brush;
    grid.strokes[cell.name] = cell.mark = ink;
    memory.last = cell.name;
    dress(i);
  };
  const finish = () => {
    if (ink !== null) draft.paint(shown.text, grid.key, { ...grid.strokes });
    ink = null;
  };
  const [xs, ys] = ["x", "y"].map((axis) => grid.cells.map((cell) => cell[axis]));
  const [left, top] = [Math.min(...xs) - 0.6, Math.max(...ys) + 0.6];
  const board = svg("svg", {
    class: "grid", role: "group", "aria-label": grid.title,
    viewBox: `${left} ${-top} ${Math.max(...xs) + 0.6 - left} ${top - Math.min(...ys) + 0.6}`,
    onpointerdown: (event) => {
      stroke(event.target);
      addEventListener("pointerup", finish, { once: true });
    },
    onpointermove: (event) => ink !== null && stroke(document.elementFromPoint(event.clientX, event.clientY)),
    onclick: (event) => {
      if (event.detail > 0) return; // a pointer's, which is dealt with above
      stroke(event.target);
      finish();
    },
  }, spots);

  redraw(panel,
    shown.grids.length > 1 && h("div", { class: "chips" },
      toggles(shown.grids.map(({ key, title }) => [key, title]), grid.key, (key) => again({ key, brush: null }))),
    grid.marks.length > 2 && h("div", { class: "chips", role: "group", "aria-label": "What to put down" },
      grid.marks.map(({ mark, name, colour }) => button([h("i", { class: "swatch", colour }), name],
        () => again({ brush: mark }), { "aria-pressed": mark === brush, "data-id": `brush ${mark}` }))),
    board,
    h("p", { class: "note centred" }, "Click or drag to mark cells, and again to clear them. Arrow keys and Enter work too."));
}
