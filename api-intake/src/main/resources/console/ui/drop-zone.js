import { h } from "../lib/dom.js";
import { short } from "../lib/format.js";
import { icon } from "./icons.js";

/** Takes one file, dropped or chosen. The file input covers the zone, so the browser handles both, and the keyboard. */
export function dropZone(prompt, hint, onFile) {
  const title = h("strong", {}, prompt);
  const note = h("small", {}, hint);
  const input = h("input", { type: "file", "aria-label": prompt });
  const zone = h("div.drop-zone", {}, icon("upload"), title, note, input);
  input.addEventListener("dragenter", () => zone.classList.add("over"));
  input.addEventListener("drop", (event) => event.stopPropagation());
  for (const end of ["dragleave", "drop"]) input.addEventListener(end, () => zone.classList.remove("over"));
  input.addEventListener("change", () => {
    const [file] = input.files;
    if (!file) return;
    input.value = ""; // So that choosing the same file again, once corrected, counts as a change.
    title.textContent = file.name;
    note.textContent = `${short(file.size / 1000)} kB. Drop another file to replace it.`;
    onFile(file);
  });
  return zone;
}
