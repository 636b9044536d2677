// Moves through a paper sheet's answers by keyboard. After the last comes Save, so no stray Enter saves early.
const cells = [...document.querySelectorAll("[data-cell]"), document.getElementById("save")];

for (const [position, cell] of cells.entries()) {
  cell.addEventListener("keydown", (event) => {
    const steps = cell.value.includes("\n") ? { Enter: 1 } : { Enter: 1, ArrowDown: 1, ArrowUp: -1 };
    const next = cells[position + steps[event.key]];
    if (event.isComposing || (event.shiftKey && cell.matches("textarea")) || !next) return;
    event.preventDefault();
    next.focus();
    next.select?.();
  });
}
