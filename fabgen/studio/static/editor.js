// One design: its form and its text, a view of it, and the findings.

import { byId, put, refresh, tabs, toggles, trouble } from "./dom.js";
import { showFiles } from "./download.js";
import { Draft } from "./draft.js";
import { recall, remember, saveFile } from "./files.js";
import { showFindings } from "./findings.js";
import { drawForm } from "./form.js";
import { METHODS } from "./gallery.js";
import { showGrids } from "./grid.js";
import { showModel } from "./model.js";
import { showPlay } from "./play.js";
import { showDrawing, showSheets } from "./previews.js";
import { ask, Latest } from "./server.js";
import { showSolution } from "./solution.js";
import { unit } from "./units.js";

/** Each view's name, its function, and whether it applies to what the server has shown. */
const VIEWS = {
  drawing: ["Picture", showDrawing, () => true],
  grids: ["Grid", showGrids, (shown) => shown.grids.length],
  sheets: ["Parts", showSheets, () => true],
  model: ["3D", showModel, () => true],
  play: ["Play", showPlay, (shown) => shown.games.length],
  solution: ["Solution", showSolution, (shown) => shown.puzzles.length],
  files: ["Files", showFiles, () => true],
};
const TYPING_PAUSE = 250;

const viewing = new Latest(), checking = new Latest();
const schemaArrives = ask("schema");
let schema, draft, method, view, side, shown, memory, typing;

export async function openEditor(entry, usualWorkshop) {
  const methods = entry.methods.filter((one) => METHODS[one]), liked = recall("method", "laser");
  method = !methods.length || methods.includes(liked) ? liked : methods[0];
  [view, side, shown, memory] = ["drawing", "text", null, {}];
  for (const id of ["form", "view", "findings", "views"]) put(byId(id));
  put(byId("title"), entry.title).focus();
  byId("mistake").hidden = true;
  scrollTo(0, 0);
  draft = new Draft(entry, usualWorkshop, changed);
  draft.replace({}, false);
  drawControls();
  schema = await schemaArrives;
  if (draft) drawControls();
}

export function closeEditor() {
  clearTimeout(typing);
  typing = null;
  viewing.next();
  checking.next();
  draft?.close();
  draft = null;
}

/** `settled` is false while more changes wait, as when someone paints quickly. */
function changed(settled) {
  const { mistake } = draft.reply;
  if (draft.reply.shown) shown = { ...draft.reply.shown, text: draft.text };
  Object.assign(byId("mistake"), { hidden: !mistake, textContent: mistake ?? "" });
  if (shown) {
    put(byId("title"), shown.title);
    document.title = `${shown.title} · fabgen`;
  }
  drawControls();
  if (settled || view !== "grids") drawView();
  drawFindings();
}

function drawControls() {
  refresh(byId("method"), toggles(Object.entries(METHODS), method, (chosen) => {
    method = chosen;
    remember("method", method);
    changed(true);
  }));
  refresh(byId("units"), toggles([["mm", "mm"], ["in", "inches"]], unit(), (chosen) => {
    remember("unit", chosen);
    drawControls();
    if (view === "drawing" || view === "sheets") drawView();
  }));
  tabs(byId("forms"), [["text", "Design"], ["workshop", "My workshop"]], side, (chosen) => {
    side = chosen;
    drawControls();
  });
  byId("undo").disabled = !draft.canUndo;
  put(byId("file-name"), side === "text" ? `${draft.name}.toml` : "workshop.toml");
  if (!typing && byId("text").value !== draft[side]) byId("text").value = draft[side];
  if (schema && draft.reply.text !== undefined) {
    drawForm(byId("form"), { schema, draft, side, method, sizes: shown?.sizes ?? {}, presets: shown?.workshop ?? {} });
  }
  if (draft.reply.values === null) showText(true);
}

function drawView() {
  const signal = viewing.next(), panel = byId("view");
  const broken = Boolean(draft.reply.mistake);
  // A grid stays in use, since the way to a good position may lead through a bad one.
  panel.inert = broken && view !== "grids";
  if (!shown) return;
  const offered = Object.entries(VIEWS).filter(([, [, , applies]]) => applies(shown));
  if (!offered.some(([name]) => name === view)) view = "drawing";
  tabs(byId("views"), offered.map(([name, [label]]) => [name, label]), view, choose);
  if (panel.dataset.view !== view) put(panel).dataset.view = view;
  if (panel.inert) return;
  const request = { ...draft.request, method };
  const job = (name, more) => ask(name, { ...request, ...more }, signal);
  panel.ariaBusy = "true";
  Promise.resolve(VIEWS[view][1](panel, { draft, shown, method, job, signal, memory: (memory[view] ??= {}), again: drawView }))
    .catch((error) => signal.aborted || put(panel, trouble(error)))
    .finally(() => signal.aborted || (panel.ariaBusy = "false"));
}

function choose(chosen) {
  view = chosen;
  drawView();
}

const drawFindings = () => showFindings(byId("findings"), { draft, method, schema, signal: checking.next() });

function showText(wanted) {
  byId("show-text").checked = wanted;
  byId("source").hidden = !wanted;
  byId("editor").classList.toggle("with-text", wanted);
}

byId("text").oninput = () => {
  const texts = { [side]: byId("text").value };
  clearTimeout(typing);
  draft.close();
  typing = setTimeout(() => {
    typing = null;
    draft.replace(texts);
  }, TYPING_PAUSE);
};
byId("show-text").onchange = ({ target }) => {
  remember("text shown", target.checked);
  showText(target.checked);
};
byId("undo").onclick = () => draft.undo();
byId("save").onclick = () => saveFile(`${draft.name}.toml`, draft.text);
byId("get").onclick = () => {
  choose("files");
  byId("views").querySelector("[aria-selected=true]")?.focus();
};
showText(recall("text shown", false));
