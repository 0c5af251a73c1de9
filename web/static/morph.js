import morphdom from "morphdom";

const STATES = {
  text: ["value", "defaultValue"],
  checkbox: ["checked", "defaultChecked"],
  option: ["selected", "defaultSelected"],
};

/** Write what each field holds into its markup, which is all that `isEqualNode` looks at. */
function recordFields(element) {
  for (const field of element.querySelectorAll("input:not([type=file]), textarea, option")) {
    const [now, written] = STATES[field.type ?? "option"] ?? STATES.text;
    if (field[written] !== field[now]) field[written] = field[now];
  }
}

/** Make an element's children match some HTML, touching only what differs. */
export function morph(element, html) {
  const wanted = element.cloneNode(false);
  wanted.innerHTML = html;
  recordFields(element);
  morphdom(element, wanted, {
    childrenOnly: true,
    onBeforeElUpdated(shown, next) {
      if (shown.localName === "details") next.open = shown.open;
      return !shown.isEqualNode(next);
    },
  });
}
