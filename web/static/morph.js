import morphdom from "morphdom";

/** Make an element's children match some HTML, touching only what differs. */
export function morph(element, html) {
  const wanted = element.cloneNode(false);
  wanted.innerHTML = html;
  morphdom(element, wanted, {
    childrenOnly: true,
    onBeforeElUpdated(shown, next) {
      if (shown.localName === "details") next.open = shown.open;
      return !shown.isEqualNode(next);
    },
  });
}
