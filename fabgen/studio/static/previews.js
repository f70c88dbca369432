// The flat views: the board as it is played on, and the parts as they are cut.

import { h, picture, put, sentence, waiting } from "./dom.js";
import { size } from "./units.js";

export async function showDrawing(panel, { shown, job, signal }) {
  if (!panel.firstChild) put(panel, waiting("Drawing"));
  const image = shown.drawing
    ? picture(shown.drawing, shown.title)
    : h("img", { src: `data:image/png;base64,${(await job("photo")).png}`, alt: shown.title, class: "photo" });
  await image.decode();
  signal.throwIfAborted();
  const sides = Object.entries(shown.sizes).find(([key]) => key.endsWith(".size"))?.[1];
  put(panel, h("figure", { class: "drawing" }, image, sides && h("figcaption", {}, size(sides))));
}

export async function showSheets(panel, { job, method }) {
  if (!panel.firstChild) put(panel, waiting("Laying out the parts"));
  const { sheets, parts } = await job("sheets");
  const row = (tag, cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  put(panel,
    h("div", { class: `sheets ${method}` }, sheets.map(([caption, drawing]) =>
      h("figure", {}, picture(drawing, ""), h("figcaption", {}, caption)))),
    h("table", {},
      row("th", ["", "Part", "Count", "Size", "From"]),
      parts.map((part) => row("td", [
        part.label, sentence(part.name), part.count, size(part.size), part.bought ? `${part.stock}, bought` : part.stock,
      ]))));
}
