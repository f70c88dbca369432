// The built files: all in a zip, or one at a time out of the same zip.

import { button, h, put, redraw, trouble, waiting } from "./dom.js";
import { fromBase64, saveFile } from "./files.js";
import { findingsOf } from "./findings.js";
import { METHODS } from "./gallery.js";
import { ask, Latest } from "./server.js";

const FOLDERS = { ...METHODS, cad: "CAD", "": "To read" };

export async function showFiles(panel, { draft, method, signal, memory }) {
  const list = h("div"), latest = new Latest();
  const build = async () => {
    const wanted = AbortSignal.any([signal, latest.next()]);
    const names = (memory.names ?? "").split("\n").map((name) => name.trim()).filter(Boolean);
    const copies = names.length || Math.round(memory.copies) || 1;
    put(list, waiting("Checking, and making the files"));
    try {
      const built = await ask("build", { ...draft.request, method: memory.every ? null : method, copies, names }, wanted);
      put(list, built.files.length ? filesOf(built) : refusal(built, draft));
    } catch (error) {
      if (!wanted.aborted) put(list, trouble(error));
    }
  };
  const option = (name, read) => ({
    "data-id": name,
    onchange: ({ target }) => {
      memory[name] = read(target);
      build();
    },
  });
  redraw(panel, h("div", { class: "files" },
    list,
    h("details", { open: Boolean(memory.every || memory.names || memory.copies) },
      h("summary", {}, "A class set, or every method"),
      h("label", {}, "Copies ", h("input", { type: "number", min: 1, value: memory.copies ?? 1, ...option("copies", (box) => +box.value) })),
      h("label", {}, "Or one copy for each of these names, a line each",
        h("textarea", { rows: 4, ...option("names", (box) => box.value) }, memory.names)),
      h("label", {}, h("input", { type: "checkbox", checked: memory.every, ...option("every", (box) => box.checked) }),
        " Files for every method, and the CAD model"))));
  await build();
}

function refusal(report, draft) {
  const faults = { ...report, findings: report.findings.filter(({ verdict }) => verdict === "no") };
  return [findingsOf(faults, (settings) => draft.set(settings)), h("p", { class: "note" }, "A wrong file wastes wood, so there are none until this is mended.")];
}

function filesOf({ files, zip, name }) {
  const archive = new Blob([fromBase64(zip)]);
  const saveOne = async (file) => {
    const stream = archive.slice(file.start, file.end).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    saveFile(file.name.split("/").at(-1), await new Response(stream).blob());
  };
  const folderOf = (file) => file.name.split("/").at(-2) ?? "";
  const weight = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);
  return [
    h("div", { class: "row" },
      button("Download all as a zip", () => saveFile(name, archive), { class: "primary large" }),
      h("span", { class: "note" }, `${files.length} files, ${weight(archive.size)}`)),
    [...new Set(files.map(folderOf))].map((folder) => [
      h("h3", {}, FOLDERS[folder] ?? folder),
      h("ul", {}, files.filter((file) => folderOf(file) === folder).map((file) =>
        h("li", {}, button(file.name.split("/").at(-1), () => saveOne(file), { class: "link" }), h("span", { class: "note" }, file.about)))),
    ]),
  ];
}
