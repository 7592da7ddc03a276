import { call, get, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { may } from "../lib/session.js";
import { submitButton } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { dropZone } from "../ui/drop-zone.js";
import { field, form } from "../ui/forms.js";
import { card } from "../ui/layout.js";
import { notice, toast } from "../ui/states.js";
import { view } from "../ui/view.js";
import { catalogPage } from "./tabs.js";

/** Starts from the given version, or from the current one. */
export function editorPage(_signal, version) {
  const content = view(
    () => Promise.all([get("catalog"), version && get(path`catalog/versions/${version}`)]),
    ([current, chosen = current]) =>
      card({ title: `Starting from version ${chosen.version}` }, editor(chosen.catalog, current.version)),
  );
  return catalogPage("#/catalog/edit", content.element);
}

function editor(catalog, versionWhenOpened) {
  const verdict = h("div", {});
  const text = h(
    "textarea",
    { rows: 18, required: true, spellcheck: "false", readonly: !may("admin"), oninput: () => fill(verdict) },
    JSON.stringify(catalog, null, 2),
  );
  const textField = field("Catalog, as YAML or JSON", text);
  if (!may("admin")) return [notice("waiting", "Checking and applying need the admin scope."), textField];

  const apply = submitButton("Apply");
  const put = (body, dryRun) => call("PUT", "catalog", { query: { dryRun }, body });

  async function submit(pressed) {
    fill(verdict);
    const body = text.value;
    const [checked, current] = await Promise.all([put(body, true), get("catalog")]);
    if (checked.version === current.version) {
      fill(verdict, notice("busy", `This is the same as version ${current.version}. There is nothing to apply.`));
    } else if (pressed === apply) {
      confirmApply(body, current.version);
    } else {
      fill(verdict, notice("good", `No faults. It would become version ${checked.version}.`));
    }
  }

  function confirmApply(body, currentVersion) {
    async function store() {
      toast("good", `Version ${(await put(body, false)).version} is live.`);
      location.hash = "#/catalog/versions";
    }
    openDialog(
      {
        title: "Apply this catalog?",
        intro: "Every instance uses it within two seconds.",
        confirm: "Make it live",
        submit: store,
      },
      currentVersion !== versionWhenOpened &&
        notice(
          "waiting",
          `Version ${currentVersion} was applied after you opened this page. Yours replaces its changes.`,
        ),
    );
  }

  const zone = dropZone("Drop a catalog file, or choose one", "It replaces the text below", async (file) => {
    text.value = await file.text();
    fill(verdict);
  });
  return form(submit, [zone, textField, verdict], [submitButton("Check", "plain"), apply]);
}
