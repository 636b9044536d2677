// Sorts, filters and pages the table of the report as a file. Only the rows in view are given their marks.
const PAGE = 30;
const table = document.querySelector(".sheet");
const headings = [...table.tHead.rows[0].cells];
const firstMark = headings.findIndex((each) => each.matches(".mark"));
const [search, show, section, shown, earlier, later] = ["search", "show", "section", "shown", "earlier", "later"]
  .map((id) => document.getElementById(id));
const collator = new Intl.Collator(undefined, { numeric: true });
const students = [...table.tBodies[0].rows].map((row) => ({
  row,
  texts: [...row.cells].map((cell) => cell.textContent),
  sections: JSON.parse(row.dataset.sections).map((each) => each.toLowerCase()),
  // Each is a shade's digit and then the points, or is empty.
  marks: row.dataset.marks.split(","),
}));
let start = 0;

function valueOf(student, column) {
  const text = column < firstMark ? student.texts[column] : student.marks[column - firstMark].slice(1);
  return text && headings[column].matches(".number, .mark") ? Number(text) : text;
}

function sortBy(column) {
  const sign = headings[column].ariaSort === "ascending" ? -1 : 1;
  for (const each of headings) each.ariaSort = null;
  headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
  for (const each of students) each.value = valueOf(each, column);
  students.sort(({ value: a }, { value: b }) => {
    if (a === "" || b === "") return (a === "") - (b === "");
    return sign * (typeof a === "number" ? a - b : collator.compare(a, b));
  });
  draw(0);
}

function draw(from) {
  const words = search.value.toLowerCase().split(/\s+/);
  const found = students.filter(({ row, sections, texts: [name, id] }) =>
    (!show.value || row.dataset.tags.split(" ").includes(show.value)) &&
    (!section.value || sections.includes(section.value.toLowerCase())) &&
    words.every((word) => `${name} ${id}`.toLowerCase().includes(word)));
  start = from;
  const page = found.slice(start, start + PAGE);
  for (const { row, marks } of page) {
    row.hidden = false;
    for (const mark of row.cells.length > firstMark ? [] : marks) {
      Object.assign(row.insertCell(), { className: mark ? `mark s${mark[0]}` : "mark", textContent: mark.slice(1) });
    }
  }
  table.tBodies[0].replaceChildren(...page.map((each) => each.row));
  shown.textContent = found.length ? `${start + 1} to ${start + page.length} of ${found.length}` : "Nobody matches.";
  earlier.disabled = !start;
  later.disabled = start + PAGE >= found.length;
}

headings.forEach((each, column) => each.addEventListener("click", () => sortBy(column)));
for (const each of [search, show, section]) each.addEventListener("input", () => draw(0));
earlier.addEventListener("click", () => draw(start - PAGE));
later.addEventListener("click", () => draw(start + PAGE));
for (const tile of document.querySelectorAll("[data-show]")) {
  tile.addEventListener("click", () => {
    show.value = tile.dataset.show;
    draw(0);
  });
}
sortBy(0);
