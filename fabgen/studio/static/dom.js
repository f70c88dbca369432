// Making elements. Whatever is given as a child stays text.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "colour") element.style.setProperty("--colour", value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const h = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export const button = (label, onclick, attributes) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** `options` are pairs of a value and its label. */
export function select(options, chosen, onchange, attributes) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", { ...attributes, onchange: (event) => onchange(event.target.value) }, items);
}

/** A drawing from the server, shown as an image, in which nothing can run. */
export function picture(drawing, alt, attributes) {
  const src = URL.createObjectURL(new Blob([drawing], { type: "image/svg+xml" }));
  return h("img", { src, alt, draggable: "false", onload: () => URL.revokeObjectURL(src), ...attributes });
}

/** Replace an element's children, leaving the keyboard on the control with the same `data-id`. */
export function redraw(element, ...children) {
  const id = element.contains(document.activeElement) && document.activeElement.dataset.id;
  put(element, children);
  if (id) element.querySelector(`[data-id="${CSS.escape(id)}"]`)?.focus({ preventScroll: true });
}

/** Like `redraw`, but controls that would look the same stay, so a click begun on one is not lost. */
export function refresh(element, controls) {
  const same = controls.length === element.children.length && controls.every((one, i) => one.isEqualNode(element.children[i]));
  if (!same) redraw(element, controls);
}

/** Buttons of which one is pressed. */
export const toggles = (options, chosen, choose) =>
  options.map(([value, label]) =>
    button(label, () => choose(value), { "aria-pressed": value === chosen, "data-id": `is ${value}` }));

export function tabs(list, options, chosen, choose) {
  const onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const at = options.findIndex(([value]) => value === chosen);
    choose(options.at((at + step) % options.length)[0]);
    list.querySelector("[aria-selected=true]").focus();
  };
  refresh(list, options.map(([value, label]) => button(label, () => choose(value), {
    role: "tab", "aria-selected": value === chosen, "data-id": value, onkeydown,
    tabindex: value === chosen ? 0 : -1,
  })));
}

/** Places on a drawing that are one stop for Tab, with arrow keys between them. y points up. */
export function roving(spots, places, start = 0) {
  const rest = (index) => spots.forEach((spot, i) => spot.setAttribute("tabindex", i === index ? 0 : -1));
  rest(Math.min(start, spots.length - 1));
  spots.forEach((spot, from) => {
    spot.addEventListener("focus", () => rest(from));
    spot.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
      if (!way && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!way) return void spot.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      let best = from, least = Infinity;
      places.forEach(({ x, y }, i) => {
        const [dx, dy] = [x - places[from].x, y - places[from].y];
        const ahead = dx * way[0] + dy * way[1];
        const cost = ahead + 3 * Math.abs(dx * way[1] - dy * way[0]);
        if (ahead > 1e-6 && cost < least) [best, least] = [i, cost];
      });
      spots[best].focus();
    });
  });
}

export const waiting = (words) => h("p", { class: "waiting", role: "status" }, words);

export const trouble = (error) => h("p", { class: "trouble", role: "alert" }, error.message);

export const sentence = (name) => name.replace(/[-_]/g, " ").replace(/^./, (c) => c.toUpperCase());

let noticeTimer;

export function notice(words) {
  Object.assign(byId("notice"), { textContent: words, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").hidden = true), 8000);
}
