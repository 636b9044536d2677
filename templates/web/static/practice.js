// Checks a step without leaving the page.
import { fetchPage, swapIn } from "./swap.js";

const form = document.getElementById("practice");
let latest = 0;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const part = document.activeElement.closest(".part");
  const wantsSolution = event.submitter?.name === "solution";
  const body = new URLSearchParams(new FormData(form, event.submitter));
  const turn = ++latest;
  let page;
  try {
    page = await fetchPage(form.action, { method: "POST", body });
  } catch {
    // Sent in the ordinary way, it shows what went wrong.
    form.submit();
    return;
  }
  if (turn !== latest) return;
  swapIn(page);
  if (wantsSolution) document.querySelector("#ending summary")?.focus();
  else if (part?.querySelector(".good") && part.contains(document.activeElement)) moveOnFrom(part);
});

function moveOnFrom(part) {
  const boxes = [...form.querySelectorAll(".part input:not([type=hidden]), .part textarea, #ending summary")];
  const isLater = (box) => part.compareDocumentPosition(box) === Node.DOCUMENT_POSITION_FOLLOWING;
  boxes.find(isLater)?.focus();
}
