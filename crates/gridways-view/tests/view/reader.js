// Uses a page as a reader would, and writes down what it shows after each action.

/** @param {string} selector */
function all(selector) {
  return [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/** @param {string} selector */
function texts(selector) {
  return all(selector).map((found) => found.textContent);
}

function look() {
  const [board] = all("#sheets");
  return {
    headline: texts("#headline")[0],
    place: texts("#place")[0],
    play: texts("#play")[0],
    title: texts(".title")[0],
    layers: texts("caption"),
    table: texts("td span")
      .map((entry) => entry || "_")
      .join(" "),
    current: all("td .current").map((button) => button.title),
    sources: all("td .source").map((button) => button.title),
    refused: all("td .refused").map((button) => button.title),
    strays: all("#bold, img").length,
    fits:
      document.documentElement.scrollWidth <= innerWidth && board.scrollWidth <= board.clientWidth,
  };
}

/** @type {Record<string, (what: string) => unknown>} */
const verbs = {
  look: () => {},
  press: (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })),
  click: (selector) => all(selector)[0].click(),
  wait: (milliseconds) => new Promise((done) => setTimeout(done, Number(milliseconds))),
  scrub: (step) => {
    const [slider] = all("#scrub");
    if (slider instanceof HTMLInputElement) slider.value = step;
    slider.dispatchEvent(new Event("input"));
  },
};

const seen = [];
for (const [verb, what] of JSON.parse(texts("#actions")[0] ?? "")) {
  await verbs[verb](what);
  seen.push(look());
}
// Escaped, so that it comes through the dumped HTML unchanged.
const escaped = JSON.stringify(seen).replace(
  /[<>&]/g,
  (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`,
);
document.body.replaceChildren(escaped);
