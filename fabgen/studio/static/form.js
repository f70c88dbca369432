// The form, made from the schema, so that a new key appears by itself.

import { button, h, put, select, sentence } from "./dom.js";
import { control } from "./fields.js";
import { chooseFile, saveFile, textOf, toBase64 } from "./files.js";
import { METHODS } from "./gallery.js";
import { unit } from "./units.js";

/** Tables that matter only to the catalogue. */
const UNSHOWN = ["about"];
/** Keys that a view shows better than a field can, so that they wait under "More". */
const CLICKED = ["map", "start", "solution"];

/** Which folds are open, and which keys stand above "More", while one design is open. */
let opened, prominent, owner;

export function drawForm(panel, context) {
  const { draft, side } = context;
  if (owner !== draft) [opened, prominent, owner] = [new Map(), new Map(), draft];
  const values = side === "text" ? draft.reply.values : draft.reply.workshop_values;
  if (!values) return void put(panel, h("p", { class: "note" }, "The form comes back once the file is mended."));
  const fresh = h("div", {}, side === "text" ? designForm(values, context) : workshopForm(values, context));
  if (panel.firstChild) update(panel.firstChild, fresh);
  else put(panel, fresh);
}

/** The field that has the keyboard is left alone, so that no typing is lost. */
function update(old, fresh) {
  const active = document.activeElement, id = active.dataset?.id;
  const same = id && old.contains(active) && fresh.querySelector(`[data-id="${CSS.escape(id)}"]`);
  const inUse = active.matches("input[type=text], textarea") || (active.matches(".field select") && active.isEqualNode(same || null));
  const typedIn = same && inUse && same.dataset.unit === active.dataset.unit;
  const [from, to] = typedIn ? [active.closest(".field"), same.closest(".field")] : [];
  if (!typedIn || !graft(old, fresh, from, to)) {
    old.replaceWith(fresh);
    if (same) same.focus({ preventScroll: true });
  } else {
    active.ariaInvalid = same.ariaInvalid;
    if (same.placeholder) active.placeholder = same.placeholder;
  }
}

/** Give `old` the children of `fresh`, but for the line of descent to the field `kept`. */
function graft(old, fresh, kept, twin) {
  if (old === kept) return fresh === twin;
  const [here, there] = [[old, kept], [fresh, twin]].map(([parent, inner]) =>
    [...parent.children].find((child) => child.contains(inner)));
  if (!here || !there || !graft(here, there, kept, twin)) return false;
  const children = [...fresh.children], at = children.indexOf(there);
  for (const child of [...old.children]) if (child !== here) child.remove();
  here.before(...children.slice(0, at));
  here.after(...children.slice(at + 1));
  return true;
}

function designForm(values, context) {
  const { schema, draft, sizes } = context;
  const tables = Object.keys(schema.properties).filter((table) =>
    schema.definitions[table] && !schema.definitions[table]["x-workshop"] && !UNSHOWN.includes(table));
  const implied = (table) => Object.keys(sizes).some((key) => key.startsWith(`${table}.`)) || table === "theme";
  const present = [...new Set([...Object.keys(values), ...tables.filter(implied)])].filter((table) => tables.includes(table));
  const addable = tables.filter((table) => !present.includes(table)).map((table) => [table, sentence(table)]);
  const add = (table) => {
    opened.set(table, true);
    draft.set({ [table]: {} });
  };
  return [
    field("name", schema.properties.name, values.name, context),
    present.map((table, i) => sections(table, values[table], i < 2 && table !== "theme", context)),
    h("div", { class: "row foot" },
      select([["", "Add…"], ...addable], "", add, { "aria-label": "Add a table", "data-id": "add" }),
      draft.text !== draft.entry.text && button("Start again", () => draft.replace({ text: draft.entry.text }))),
  ];
}

function workshopForm(values, context) {
  const { schema, draft, method } = context;
  const tables = Object.keys(schema.definitions).filter((table) =>
    schema.definitions[table]["x-workshop"] && (METHODS[table] || values[table]));
  const open = () => chooseFile(".toml,.txt", (_, bytes) => draft.replace({ workshop: textOf(bytes) }));
  return [
    h("p", { class: "note" }, "Your machines and stock. This browser remembers them for every design."),
    tables.sort((a, b) => (b === method) - (a === method))
      .map((table) => sections(table, values[table], table === method, context)),
    h("div", { class: "row foot" },
      button("Open a file", open), button("Save as a file", () => saveFile("workshop.toml", draft.workshop))),
  ];
}

/** One fold for a table, or one for each if it is repeated. */
function sections(table, given, open, context) {
  const { definitions } = context.schema, all = [given ?? {}].flat().filter((one) => typeof one === "object");
  const shared = definitions[table], chooser = shared["x-chosen-by"];
  const kindOf = (name) => definitions[`${table}.${String(name).toLowerCase().replace(/[ _]/g, "-")}`];
  return all.map((values, index) => {
    const name = all.length > 1 && String(values.name ?? values[chooser] ?? "").toLowerCase();
    const prefix = name ? `${table}.${name}` : table;
    const keys = ((chooser && kindOf(values[chooser] ?? shared.properties[chooser].default)) || shared).properties;
    // The keys of the kind that is left would be mistakes in the new one.
    const leaving = (kind) => Object.fromEntries(Object.keys(values)
      .filter((key) => !(key in (kindOf(kind) ?? shared).properties)).map((key) => [`${prefix}.${key}`, null]));
    const usual = Object.keys(keys).filter((key) => key !== "name" && key !== "presets");
    const leading = prominent.get(prefix + values[chooser]) ?? leadingKeys(usual, values, prefix, shared, context);
    prominent.set(prefix + values[chooser], leading);
    const fields = (names) => names.map((key) =>
      field(`${prefix}.${key}`, keys[key], values[key], context, key === chooser ? leaving : undefined));
    const others = Object.keys(keys).filter((key) => !leading.includes(key));
    const removable = given && context.side === "text" && !name;
    return fold(prefix, [METHODS[table] ?? sentence(table), name && h("span", {}, name)], open && !index, "table", () => [
      fields(leading),
      fold(`${prefix} more`, "More", false, "more", () => [
        fields(others),
        removable && button(`Remove [${table}]`, () => context.draft.set({ [table]: null }), { class: "link" }),
      ]),
    ]);
  });
}

/** The keys that the file gives or that size the object, a game's own, or else the first few. */
function leadingKeys(keys, values, prefix, shared, { sizes }) {
  const own = (key) => shared.required?.includes(shared["x-chosen-by"]) && !(key in shared.properties);
  const leading = keys.filter((key) => key in values || `${prefix}.${key}` in sizes || own(key) || shared.required?.includes(key));
  const few = keys.filter((key) => !shared.properties[key]?.additionalProperties).slice(0, shared["x-workshop"] ? 5 : 2);
  const first = shared["x-workshop"] || (leading.length < 4 && !shared["x-chosen-by"]) ? few : [];
  const given = Object.keys(values).filter((key) => leading.includes(key));
  return [...new Set([...first, ...given, ...leading])].filter((key) => !CLICKED.includes(key));
}

function fold(id, title, open, kind, contents) {
  const isOpen = opened.get(id) ?? open;
  const ontoggle = () => {
    opened.set(id, details.open);
    if (details.open && !details.children[1]) details.append(h("div", {}, contents()));
  };
  const details = h("details", { class: kind, open: isOpen, ontoggle },
    h("summary", { "data-id": `fold ${id}` }, title), isOpen && h("div", {}, contents()));
  return details;
}

function field(path, key, value, context, besides = () => ({})) {
  const { draft, sizes, presets } = context;
  const usual = sizes[path] ?? presets[path] ?? key.default ?? undefined;
  const title = sentence(path.split(".").at(-1));
  if (key.properties) {
    return fold(path, title, false, "more", () => Object.entries(key.properties).map(([name, inner]) =>
      field(`${path}.${name}`, { ...inner, default: usual?.[name] ?? inner.default }, value?.[name], context)));
  }
  const id = `key-${path}`, wrong = Boolean(draft.reply.mistake?.includes(` ${path} `));
  const made = control({
    key, value, usual,
    set: (to) => draft.set({ ...besides(to), [path]: to }),
    type: (toml) => draft.type(path, toml),
    attach: (name, bytes) => (draft.files = { ...draft.files, [name]: toBase64(bytes) }),
    attributes: { id, title, "data-id": id, "data-unit": unit(), "aria-describedby": `about-${path}`, "aria-invalid": wrong },
  });
  return h("div", { class: made.matches("textarea, .listing") ? "field wide" : "field" },
    h("label", { for: id }, title), made, h("small", { id: `about-${path}` }, key.description));
}
