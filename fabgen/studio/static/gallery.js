// The catalogue, by kind, players and method.

import { button, byId, h, put, redraw, sentence, toggles } from "./dom.js";
import { recall, remember } from "./files.js";

export const METHODS = { paper: "Paper", laser: "Laser", print3d: "3D print", wood: "Wood" };
const KINDS = {
  own: "Your files", puzzle: "Puzzles", strategy: "Strategy", race: "Race games", word: "Word games", case: "Boxes",
};

const pictures = new Map();
let kind = "", scrolled = 0;

export function showGallery(catalogue) {
  document.title = "fabgen studio";
  const draw = () => drawShelves([...recall("own", []), ...catalogue], draw);
  if (!byId("players").options.length) {
    const most = Math.max(...catalogue.map((design) => design.players?.[1] ?? 0));
    const counts = Array.from({ length: most }, (_, i) => new Option(playersOf([i + 1, i + 1]), i + 1));
    put(byId("players"), new Option("Any players", ""), counts);
    put(byId("methods"), new Option("Any method", ""), Object.entries(METHODS).map(([m, name]) => new Option(name, m)));
    for (const id of ["search", "players", "methods"]) byId(id).oninput = draw;
    byId("shelves").addEventListener("click", () => (scrolled = scrollY));
  }
  draw();
  scrollTo(0, scrolled);
}

function drawShelves(designs, again) {
  const kinds = [...new Set([...Object.keys(KINDS), ...designs.map((design) => design.kind)])]
    .filter((one) => designs.some((design) => design.kind === one))
    .map((one) => [one, KINDS[one] ?? sentence(one || "others")]);
  redraw(byId("kinds"), toggles([["", "All"], ...kinds], kind, (chosen) => {
    kind = chosen;
    again();
  }));
  const [words, players, method] = ["search", "players", "methods"].map((id) => byId(id).value);
  const wanted = designs.filter((design) =>
    (!kind || design.kind === kind)
    && (!players || (design.players?.[0] <= players && players <= design.players[1]))
    && (!method || design.methods.includes(method))
    && `${design.title} ${design.summary}`.toLowerCase().includes(words.trim().toLowerCase()));
  const shelves = kinds.flatMap(([one, title]) => {
    const cards = wanted.filter((design) => design.kind === one).map((design) => card(design, again));
    return cards.length ? h("section", {}, h("h2", {}, title), h("ul", { class: "cards" }, cards)) : [];
  });
  put(byId("shelves"), shelves.length ? shelves : h("p", { class: "lead" }, "No design fits all of that."));
}

function card(design, again) {
  const methods = design.methods.map((method) => METHODS[method]).filter(Boolean).join(" · ");
  const forget = () => {
    remember("own", recall("own", []).filter((other) => other.name !== design.name));
    remember(`draft ${design.name}`, null);
    again();
  };
  return h("li", {},
    h("a", { class: "card", href: `#${encodeURIComponent(design.name)}` },
      design.picture && pictureOf(design),
      recall(`draft ${design.name}`) && h("span", { class: "badge" }, "Changed"),
      h("h3", {}, design.title),
      h("p", {}, design.summary),
      h("p", { class: "note" }, design.players && h("b", {}, playersOf(design.players)), h("span", {}, methods))),
    design.kind === "own" && button("Forget", forget, { class: "link", "aria-label": `Forget ${design.title}` }));
}

function pictureOf({ name, picture }) {
  const onload = (event) => event.target.classList.add("loaded");
  if (!pictures.has(name)) pictures.set(name, h("img", { loading: "lazy", alt: "", src: picture, onload }));
  return h("div", { class: "photo" }, pictures.get(name));
}

const playersOf = ([fewest, most]) =>
  `${fewest === most ? most : `${fewest} to ${most}`} player${most === 1 ? "" : "s"}`;
