// Marking by keyboard. The keys work only while the focus is in the form.

const form = document.getElementById("marking");
if (form) setUp();

function setUp() {
  const items = [...form.querySelectorAll("[name=item]")];
  const near = [...form.querySelectorAll("[type=checkbox][name=tickets]")];
  const score = document.getElementById("score");
  const { comment, skip } = form.elements;
  const actions = {
    a() {
      const tick = !near.every((box) => box.checked);
      near.forEach((box) => (box.checked = tick));
    },
    c: () => comment.focus(),
    s: () => skip.click(),
  };
  items.slice(0, 9).forEach((item, position) => (actions[position + 1] = () => item.click()));

  document.getElementById("reuse")?.removeAttribute("hidden");
  for (const button of form.querySelectorAll("[data-key]")) {
    actions[button.dataset.key] = () => (comment.value = button.value);
    button.addEventListener("click", actions[button.dataset.key]);
  }

  function showScore() {
    const points = Number(score.dataset.points);
    const earned = (points * items.filter((item) => item.checked).length) / items.length;
    score.textContent = `${Number(earned.toFixed(2))} of ${points}`;
  }
  showScore();
  form.addEventListener("change", showScore);

  // On a phone the rubric is below the answer, which must stay in view.
  items[0].focus({ preventScroll: true });
  // A click on the answer's text must not take the keys away.
  form.tabIndex = -1;
  form.addEventListener("keydown", (event) => {
    // A key held down would otherwise give the next answers no marks.
    if (event.key === "Enter" && event.repeat) return event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target === comment) return event.key === "Escape" && items[0].focus();
    const saves = event.key === "Enter" && event.target.tagName !== "BUTTON";
    const action = saves ? () => form.requestSubmit() : actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
