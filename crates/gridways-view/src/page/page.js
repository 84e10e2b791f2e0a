// Steps through a finished table. It computes no entry: every number and word is in the data.

/**
 * @typedef {object} Line A term of a sum, or a move that doesn't count.
 * @property {"counts" | "loses" | "refused" | "remark"} kind
 * @property {string} amount
 * @property {string} text
 * @property {number | null} step The entry that it draws on, or that is in the way.
 *
 * @typedef {{headline: string, lines: Line[]}} Account
 *
 * @typedef {object} Step One entry of the table.
 * @property {number} layer
 * @property {number} cell
 * @property {string} entry
 * @property {boolean} reached
 * @property {"route" | "dead-end" | null} mark What it is in the finished table.
 * @property {Account} account
 *
 * @typedef {{name: string, wall: boolean, start: boolean, end: boolean, value: string | null}} Cell
 *
 * @typedef {object} Lesson
 * @property {string[]} rows
 * @property {string[]} cols
 * @property {string[]} layers
 * @property {Cell[]} cells Row by row.
 * @property {Step[]} steps In the order of computation.
 * @property {Account} conclusion It comes after the last step.
 * @property {number} opening The step to show first.
 */

/** With more layers than this, only those that a step involves are shown. */
const MOST_SHEETS = 6;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @type {Lesson} */
const lesson = JSON.parse(byId("lesson", HTMLScriptElement).text);
const { rows, cols, layers, cells, steps } = lesson;
const board = byId("sheets", HTMLElement);
const scrub = byId("scrub", HTMLInputElement);
const pace = byId("pace", HTMLSelectElement);
const playButton = byId("play", HTMLButtonElement);

const entries = steps.map(makeEntry);
const sheets = layers.map(makeSheet);
let current = 0;
/** The entries up to this step are filled in. A click on one of them leaves the rest in place. */
let filled = 0;
/** @type {number | undefined} */
let timer;

/**
 * @param {Step} step
 * @param {number} index
 */
function makeEntry(step, index) {
  const number = make("span");
  const button = make("button", number, make("small", cells[step.cell].value ?? ""));
  button.type = "button";
  button.tabIndex = -1;
  button.title = `${cells[step.cell].name} ${layers[step.layer]}`.trim();
  button.addEventListener("click", () => {
    pause();
    show(index, Math.max(index, filled));
  });
  return { button, number };
}

/**
 * @param {string} name
 * @param {number} layer
 */
function makeSheet(name, layer) {
  const slots = cells.map(() => make("td"));
  steps.forEach((step, index) => {
    if (step.layer === layer) slots[step.cell].append(entries[index].button);
  });
  const heads = make("tr", make("th"), ...cols.map((col) => make("th", col)));
  const lines = rows.map((row, index) =>
    make("tr", make("th", row), ...slots.slice(index * cols.length, (index + 1) * cols.length)),
  );
  return make("table", make("caption", name), heads, ...lines);
}

/**
 * @param {number} index A step, or one past the last for the conclusion.
 * @param {number} [upto]
 */
function show(index, upto = index) {
  current = Math.max(0, Math.min(index, steps.length));
  filled = Math.max(current, upto);
  const account = steps.at(current)?.account ?? lesson.conclusion;
  /** @param {Line["kind"]} kind */
  const stepsOf = (kind) =>
    account.lines.flatMap((line) => (line.kind === kind ? (line.step ?? []) : []));
  const sources = stepsOf("counts");
  showSheets([current, ...sources].flatMap((step) => steps.at(step)?.layer ?? []));
  showEntries(sources, stepsOf("refused"));
  showAccount(account);
  scrub.value = String(current);
  byId("place", HTMLOutputElement).value = `${current + 1} / ${steps.length + 1}`;
  reveal(entries.at(current)?.button ?? entries.at(sources.at(-1) ?? steps.length)?.button);
}

/** @param {number[]} involved The layers that must be seen. */
function showSheets(involved) {
  const needed = involved.length > 0 ? involved : [layers.length - 1];
  const shown = sheets.filter((_, layer) => layers.length <= MOST_SHEETS || needed.includes(layer));
  if (shown.length !== board.children.length || shown.some((sheet) => !sheet.isConnected)) {
    board.replaceChildren(...shown);
    fit();
  }
}

/**
 * @param {number[]} sources
 * @param {number[]} obstacles
 */
function showEntries(sources, obstacles) {
  steps.forEach((step, index) => {
    const { wall, start, end } = cells[step.cell];
    /** @type {Record<string, boolean>} */
    const classes = {
      wall,
      start,
      end,
      empty: !step.reached,
      current: index === current,
      source: sources.includes(index),
      refused: obstacles.includes(index),
      route: step.mark === "route" && filled >= steps.length,
      "dead-end": step.mark === "dead-end" && filled >= steps.length,
    };
    const { button, number } = entries[index];
    const className = Object.keys(classes)
      .filter((name) => classes[name])
      .join(" ");
    const text = index <= filled && !wall ? step.entry : "";
    if (button.className !== className) button.className = className;
    if (number.textContent !== text) number.textContent = text;
  });
}

/** @param {Account} account */
function showAccount({ headline, lines }) {
  const items = lines.map(({ kind, amount, text }) => {
    const item = make("li", make("b", amount), make("span", text));
    item.dataset.kind = kind;
    return item;
  });
  byId("headline", HTMLElement).textContent = headline;
  byId("lines", HTMLElement).replaceChildren(...items);
}

/**
 * Scrolls the table, never the page, until an entry is in view.
 * @param {HTMLElement | undefined} button
 */
function reveal(button) {
  if (!button) return;
  const [inner, outer] = [button.getBoundingClientRect(), board.getBoundingClientRect()];
  /** @type {(before: number, after: number, margin: number) => number} */
  const shift = (before, after, margin) =>
    Math.min(0, before - 2 * margin) + Math.max(0, after + margin);
  board.scrollBy(
    shift(inner.left - outer.left, inner.right - outer.right, inner.width),
    shift(inner.top - outer.top, inner.bottom - outer.bottom, inner.height),
  );
}

/** Makes the cells as large as the sheets have room for, but never too small to read. */
function fit() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const height = parseFloat(getComputedStyle(board).maxHeight);
  const digits = steps.reduce((most, step) => Math.max(most, step.entry.length), 2);
  const rowHeads = (1.6 + 0.45 * rows[rows.length - 1].length) * rem;
  const columnHeads = (layers[0] ? 3.4 : 1.6) * rem;
  const largest = 6.5 * rem;
  const smallest = cells.some((cell) => cell.value !== null) ? 36 : 24;

  const count = board.children.length;
  const arrangements = Array.from({ length: count }, (_, index) => {
    const [across, down] = [index + 1, Math.ceil(count / (index + 1))];
    const tall = Math.min((height / down - columnHeads) / rows.length - 1, largest);
    const wide = (board.clientWidth / across - rowHeads) / cols.length - 1;
    // Cells are square, unless long numbers need them wider.
    return { tall, wide: Math.min(wide, tall * Math.max(1, digits / 3)) };
  });
  const { wide, tall } = arrangements.reduce((a, b) => (b.wide > a.wide ? b : a));
  board.style.setProperty("--digits", String(digits));
  board.style.setProperty("--side", `${Math.floor(Math.max(wide, smallest, 8 * digits + 8))}px`);
  board.style.setProperty("--tallest", `${Math.floor(Math.max(tall, smallest))}px`);
}

function play() {
  if (current === steps.length) show(0);
  playButton.textContent = "Pause";
  timer = setInterval(() => {
    show(current + 1);
    if (current === steps.length) pause();
  }, Number(pace.value));
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  playButton.textContent = "Play";
}

function toggle() {
  if (timer === undefined) play();
  else pause();
}

/** @param {number} index */
function go(index) {
  pause();
  show(index);
}

const actions = [
  { id: "first", key: "Home", act: () => go(0) },
  { id: "back", key: "ArrowLeft", act: () => go(current - 1) },
  { id: "play", key: " ", act: toggle },
  { id: "next", key: "ArrowRight", act: () => go(current + 1) },
  { id: "last", key: "End", act: () => go(steps.length) },
];
for (const { id, act } of actions) byId(id, HTMLButtonElement).addEventListener("click", act);

addEventListener("keydown", (event) => {
  const action = actions.find(({ key }) => key === event.key);
  const control =
    event.target instanceof Element && event.target.closest(".controls button, select");
  // Space presses a focused control, and a list takes its own keys.
  const isTaken = control && (event.key === " " || control === pace);
  if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action.act();
});
addEventListener("resize", fit);
scrub.addEventListener("input", () => go(Number(scrub.value)));
pace.addEventListener("change", () => {
  if (timer === undefined) return;
  pause();
  play();
});

scrub.max = String(steps.length);
show(lesson.opening);
