// The address says what is shown: the gallery, or #NAME for one design.

import { byId, notice } from "./dom.js";
import { closeEditor, openEditor } from "./editor.js";
import { chooseFile, recall, remember, textOf } from "./files.js";
import { showGallery } from "./gallery.js";

const catalogue = await (await fetch("catalogue")).json();

function route() {
  const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get("name");
  const entry = [...catalogue.designs, ...recall("own", [])].find((design) => design.name === name);
  byId("gallery").hidden = Boolean(entry);
  byId("editor").hidden = !entry;
  closeEditor();
  if (entry) openEditor(entry, catalogue.workshop).catch((error) => notice(error.message));
  else showGallery(catalogue.designs);
}

byId("open-file").onclick = () => chooseFile(".toml,.txt", (file, bytes) => {
  const stem = file.replace(/(\.toml)?(\.txt)?$/i, ""), name = `file/${stem}`;
  const entry = { name, stem, title: stem, text: textOf(bytes), kind: "own", summary: file, methods: [] };
  remember("own", [entry, ...recall("own", []).filter((other) => other.name !== name)]);
  remember(`draft ${name}`, null);
  location.hash = encodeURIComponent(name);
});

addEventListener("hashchange", route);
route();
