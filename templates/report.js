// Sorting, filtering, search and links. The report is complete without any of it.
"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const search = document.getElementById("search");
const severity = document.getElementById("severity");
const matches = document.getElementById("matches");
const reset = document.getElementById("reset");
const findings = all(".finding");
const LEVELS = ["info", "low", "medium", "high"];
const SCALES = { ms: 1e3, s: 1e6, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30 };
const FASTER = document.querySelector("main").dataset.faster;
const levelOf = (node) => LEVELS.findIndex((name) => node.querySelector(`.badge.${name}`));
const fill = (text, ...values) => text.replace(/%(\d)/g, (_, n) => values[n - 1].toLocaleString("en"));
const showing = (nodes) => nodes.filter((node) => !node.hidden);
// "Memory Bound" finds memory_bound and memory-bound.
const plain = (text) => text.toLowerCase().replace(/[\s_-]+/g, " ");

// A number where the cell has one, text otherwise, and null for an empty cell.
function sortKey(cell) {
  const text = cell.textContent.trim();
  if (text === "-") return null;
  if (levelOf(cell) >= 0) return levelOf(cell);
  const number = !cell.className && text.replaceAll(",", "").match(/(-?\d[\d.]*(?:e[-+]?\d+)?) ?([A-Za-z]*)/);
  if (!number) return text;
  // Twice as fast is half the time, so that one column can hold both slower and faster.
  return text.includes(FASTER) ? 1 / number[1] : number[1] * (SCALES[number[2]] ?? 1);
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const now = heading.getAttribute("aria-sort");
  const descending = now ? now === "ascending" : heading.matches(".number");
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const rows = [...body.rows].map((row) => [sortKey(row.cells[heading.cellIndex]), row]);
  rows.sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null);
    const numeric = typeof a === "number" && typeof b === "number";
    const order = numeric ? a - b : String(a).localeCompare(b, undefined, { numeric: true });
    return descending ? -order : order;
  });
  body.append(...rows.map(([, row]) => row));
}

// A sentence after the node, which says what the filter hides. An empty one is not shown.
function remarkAfter(node, text) {
  if (!node.nextElementSibling?.matches(".filtered")) {
    if (!text) return;
    node.after(Object.assign(document.createElement("p"), { className: "filtered aside" }));
  }
  node.nextElementSibling.textContent = text;
}

// A table is shown whole where its title, or a column's name or meaning, matches.
function filterTable(table, has, query, least) {
  const headings = [...table.tHead.rows[0].cells];
  for (const heading of headings) {
    heading.classList.toggle("found", Boolean(query) && has(`${heading.textContent} ${heading.title}`));
  }
  const title = table.closest(".sheet, .group")?.querySelector("summary").textContent ?? "";
  const whole = has(title) || table.querySelector(".found");
  const ranked = table.closest(".fold");
  const tooLow = LEVELS.indexOf(table.closest(".group")?.dataset.severity ?? "high") < least;
  const rows = [...table.tBodies[0].rows];
  for (const row of rows) {
    const fits = whole || has([...row.cells].map((cell) => cell.textContent).join(" "));
    row.hidden = !fits || tooLow || (ranked && levelOf(row) < least);
  }
  const hidden = rows.length - showing(rows).length;
  table.parentElement.hidden = hidden === rows.length;
  remarkAfter(table.parentElement, hidden ? fill(matches.dataset.hidden, hidden) : "");
  return rows;
}

// Opens a fold while the filter is active, and then puts it back as it was.
function unfold(fold, open) {
  if (open) fold.dataset.was ??= fold.open;
  if (fold.dataset.was) fold.open = open || fold.dataset.was === "true";
  if (!open) delete fold.dataset.was;
}

// Writes how many of a fold's findings or rows are shown. Its tables all list the same rows.
function recount(count) {
  const fold = count.closest("details");
  count.dataset.total ??= count.textContent;
  const lists = fold.matches(".fold") ? [all(":scope > .finding, :scope > .scroll tbody tr", fold)] : all("tbody", fold).map((body) => [...body.rows]);
  const shown = Math.max(...lists.map((list) => showing(list).length));
  const complete = lists.every((list) => showing(list).length === list.length) || shown === lists[0].length;
  count.textContent = complete ? count.dataset.total : fill(matches.dataset.part, shown, count.dataset.total);
}

function filter() {
  const query = plain(search.value).trim();
  const least = LEVELS.indexOf(severity.value);
  const has = (text) => !query || plain(text).includes(query);
  const active = Boolean(query) || least > 0;
  for (const finding of findings) {
    const meanings = all("th[title]", finding).map((heading) => heading.title);
    finding.hidden = LEVELS.indexOf(finding.dataset.severity) < least || !has([finding.textContent, ...meanings].join(" "));
  }
  const rows = all("main table:not(.finding table)").flatMap((table) => filterTable(table, has, query, least));
  for (const fold of all(".group, .sheet, .fold")) {
    fold.hidden = active && !fold.querySelector(".finding:not([hidden]), tbody tr:not([hidden], .finding tr)");
    unfold(fold, !fold.hidden && (fold.matches(".fold") ? active : Boolean(query)));
  }
  for (const fold of all(".meanings")) {
    const terms = all("dl > div", fold);
    const found = terms.filter((term) => query && has(term.textContent));
    for (const term of terms) term.hidden = found.length > 0 && !found.includes(term);
    unfold(fold, found.length > 0);
  }
  for (const list of all(".list")) {
    list.hidden = list.children.length > 0 && showing([...list.children]).length === 0;
    remarkAfter(list, list.hidden ? matches.dataset.none : "");
  }
  for (const scroll of all(".scroll")) scroll.scrollLeft &&= 0;
  for (const table of all("table:has(.found)")) {
    const name = table.rows[0].cells[0];
    table.parentElement.scrollLeft = table.querySelector(".found").offsetLeft - name.offsetLeft - name.offsetWidth;
  }
  all(".count").forEach(recount);
  const part = (nodes) => fill(matches.dataset.part, showing(nodes).length, nodes.length);
  const listed = rows.filter((row) => row.closest(".fold"));
  const others = rows.filter((row) => !row.closest(".fold"));
  matches.textContent = active ? fill(matches.dataset.text, part([...findings, ...listed]), part(others)) : "";
  reset.hidden = !active;
}

function showAll() {
  search.value = "";
  severity.value = LEVELS[0];
  filter();
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target?.matches(".finding")) return;
  if (target.hidden) showAll();
  for (let fold = target; fold; fold = fold.parentElement.closest("details")) fold.open = true;
  target.scrollIntoView();
}

for (const heading of all("main table:has(tbody tr + tr) th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  // Browsers leave what is partly in view where it is, even under the row names.
  button.addEventListener("focus", () => button.matches(":focus-visible") && button.scrollIntoView({ block: "nearest", inline: "nearest" }));
  heading.append(button);
}
for (const link of all("a[href^='#f-']")) link.addEventListener("click", () => reveal(link.hash));
for (const control of [search, severity]) control.addEventListener("input", filter);
reset.addEventListener("click", () => {
  showAll();
  search.focus();
});
search.hidden = false;
severity.hidden = findings.length < 2;
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);
