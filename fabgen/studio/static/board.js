// Any game's board, with its pieces and the sites that can be clicked. It knows no rules.

import { h, picture, put, roving, svg } from "./dom.js";

const SLIDE = { duration: 260, easing: "ease-out" };

export class Board {
  #drawn = new Map();

  /** `table` is the server's. Without `onsite`, the board is only to look at. */
  constructor(table, onsite) {
    const [left, bottom, right, top] = table.box;
    this.table = table;
    [this.pieces, this.trail] = [svg("g", { class: "pieces" }), svg("g", { class: "trail" })];
    this.spots = !onsite ? [] : table.sites.map(({ name, x, y }, site) => svg("circle", {
      cx: x, cy: y, r: table.reach, role: "button", "aria-label": name, "data-id": `site ${name}`,
      onclick: () => onsite(site),
    }));
    this.dots = svg("g", { class: "dots" });
    roving(this.spots, table.sites);
    const over = svg("svg", { viewBox: `${left} ${-top} ${right - left} ${top - bottom}`, role: "group", "aria-label": "The board" },
      svg("g", { transform: "scale(1,-1)" }, this.pieces, this.trail, this.dots, svg("g", { class: "spots" }, this.spots)));
    this.element = h("div", { class: "board" }, picture(table.board, ""), over);
    this.element.style.setProperty("--shape", (right - left) / (top - bottom));
  }

  /** A piece that has not changed keeps its element, and the one that moved slides. */
  show({ pieces, recent }) {
    const touched = recent.findLast(({ sites }) => sites.length)?.sites ?? [];
    const way = touched.map((site) => this.table.sites[site]);
    const near = ([x, y], site) => Math.hypot(x - site.x, y - site.y) < this.table.reach;
    const before = this.#drawn;
    this.#drawn = new Map(pieces.map(({ drawing, at }) => [drawing, before.get(drawing) ?? { at, element: drawn(drawing) }]));
    put(this.pieces, [...this.#drawn.values()].map(({ element }) => element));
    const left = way.length > 1 && [...before].some(([drawing, { at }]) => !this.#drawn.has(drawing) && near(at, way[0]));
    const calm = !before.size || matchMedia("(prefers-reduced-motion)").matches;
    for (const [drawing, { at, element }] of this.#drawn) {
      if (calm || before.has(drawing)) continue;
      const end = way.at(-1);
      const slide = left && near(at, end) && way.map(({ x, y }) => ({ transform: `translate(${x - end.x}px, ${y - end.y}px)` }));
      element.animate(slide || { opacity: [0, 1] }, SLIDE);
    }
    put(this.trail, way.map((site) => this.#ring(site, 0.92)));
  }

  /** `open` are the sites that can be clicked next, and `chosen` those clicked so far. */
  offer(open, chosen, hinted = []) {
    const { sites } = this.table;
    this.spots.forEach((spot, site) => {
      spot.classList.toggle("open", open.has(site));
      spot.setAttribute("aria-disabled", !open.has(site) && !chosen.includes(site));
    });
    // Where nearly every site is open, dots would only hide the board.
    const dotted = chosen.length || open.size < sites.length / 2 ? [...open] : [];
    put(this.dots,
      dotted.map((site) => this.#ring(sites[site], 0.24, "dot")),
      chosen.map((site) => this.#ring(sites[site], 0.92, "chosen")),
      hinted.map((site) => this.#ring(sites[site], 0.92, "hinted")));
  }

  #ring({ x, y }, share, kind) {
    return svg("circle", { cx: x, cy: y, r: this.table.reach * share, class: kind });
  }
}

/** The server draws pieces as paths alone: even their labels are outlines. */
function drawn(elements) {
  const group = svg("g");
  group.innerHTML = elements;
  return group;
}
