// What the page does for itself while Python is on its way, or has failed to arrive.

const root = document.documentElement;
const CALCULATORS = ["binary", "multiclass", "predictions", "planning", "measurement"];

function followFragment() {
  const [id, inputs] = location.hash.slice(1).split("?");
  if (CALCULATORS.includes(id)) root.dataset.calculator = id;
  else if (!id || !root.dataset.calculator) root.dataset.calculator = CALCULATORS[0];
  if (inputs !== undefined) markOutdated();
}

function markOutdated() {
  root.dataset.outdated = "";
}

/** For each control, the last thing done to it, oldest first. Python does these when it starts. */
export const missed = new Map();

function miss(target, type, carried) {
  missed.delete(target);
  const [text, files] = [carried?.getData("text/plain") ?? "", [...(carried?.files ?? [])]];
  missed.set(target, { target, type, text, files });
  markOutdated();
}

function missEvent({ type, target, inputType, clipboardData, dataTransfer }) {
  if (type === "input" && inputType !== "insertFromPaste") miss(target, type);
  else if (type === "click" && target.matches("[data-action=example], [data-action=clear]")) miss(target, type);
  else if (type === "paste" && target.name) miss(target, type, clipboardData);
  else if (type === "drop" && dataTransfer.files.length) miss(root, type, dataTransfer);
}

function stayOnPage(event) {
  if (event.type === "submit" || event.dataTransfer.types.includes("Files")) event.preventDefault();
}

const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

/** Every field that can be filled in again, under a name that survives a new deployment. */
function fields() {
  const all = document.querySelectorAll("input:not([type=file]), textarea, select");
  return [...all].map((field) => {
    const place = [field.closest("section[id]")?.id, field.name, field.id];
    return [JSON.stringify([...place, isTicked(field) && field.value]), field];
  });
}

/** Load the page afresh, with what was typed kept in the history entry: that needs no storage. */
async function retry() {
  const reason = root.dataset.failed;
  delete root.dataset.failed;
  try {
    // Reloading while the network is still away would swap the page for the browser's error.
    if (BUILD.assets && !(await fetch(location.pathname, { cache: "reload" })).ok) throw reason;
  } catch {
    root.dataset.failed = reason;
    return;
  }
  if (missed.size) {
    const edited = fields().filter(([, field]) => missed.has(field));
    const typed = edited.map(([key, field]) => [key, [field.value, field.checked]]);
    history.replaceState({ typed: Object.fromEntries(typed), before: history.state }, "");
  }
  location.reload();
}

function restoreTyping() {
  const { typed, before } = history.state ?? {};
  if (!typed) return;
  for (const [key, field] of fields()) {
    if (!(key in typed)) continue;
    [field.value, field.checked] = typed[key];
    miss(field, "input");
  }
  history.replaceState(before, "");
}

export function mindPage(ready) {
  root.dataset.scripted = "";
  followFragment();
  for (const type of ["submit", "dragover", "drop"]) addEventListener(type, stayOnPage);
  addEventListener("click", ({ target }) => target.closest?.("#retry") && retry());
  document.addEventListener("DOMContentLoaded", restoreTyping);

  const untilReady = new AbortController();
  addEventListener("hashchange", followFragment, { signal: untilReady.signal });
  for (const type of ["input", "click", "paste", "drop"]) {
    addEventListener(type, missEvent, { signal: untilReady.signal });
  }
  ready.then(() => {
    untilReady.abort();
    missed.clear();
  });
}
