// Shows how an answer is read as it is typed, and checks a step without leaving the page.
import { answersIn, asBody, changedIn, fillIn, keep, kept } from "./kept.js";
import { showReadings } from "./reading.js";
import { fetchPage, swapIn, whyNot } from "./swap.js";

const form = document.getElementById("practice");
const trouble = document.getElementById("trouble");
const names = [...form.querySelectorAll("[data-part]")].map((part) => part.dataset.part);
const exercise = `practice ${form.elements.numbers.value}`;
// `typed` is what the boxes hold, `checked` what was last sent to be marked, and `hints` how many each part shows.
const work = kept(exercise);
let latest = 0;
let timer;

// On a slow connection, some answers are typed before this runs.
work.typed = { ...work.typed, ...answersIn(form, changedIn(form)) };
keep(exercise, work);
fillIn(form, work.typed);
if (work.checked) check(work.checked);
for (const button of form.querySelectorAll("button[name=hint]")) showHints(button, work.hints?.[button.value] ?? 0);

form.addEventListener("input", ({ target }) => {
  clearTimeout(timer);
  work.typed = answersIn(form, names);
  keep(exercise, work);
  clearVerdict(target.name);
  if (target.matches("input.answer, textarea.lines")) timer = setTimeout(read, 500, target);
});

function clearVerdict(name) {
  document.getElementById(`${name}-said`).replaceChildren();
  document.getElementById("all-right")?.remove();
}

async function read(box) {
  const [turn, typed] = [latest, box.value];
  const body = new URLSearchParams({ [box.name]: typed });
  const headers = { Accept: "application/json" };
  const response = await fetch(form.action, { method: "POST", body, headers }).catch(() => null);
  const readings = response?.ok && (await response.json());
  // A verdict, or a later reading, must not be covered by this one.
  if (readings && turn === latest && typed === box.value) showReadings(readings);
}

async function check(sent, place = form) {
  const turn = ++latest;
  let page;
  try {
    page = await fetchPage(form.action, { method: "POST", body: asBody(sent) });
  } catch (error) {
    place.append(trouble);
    trouble.textContent = `✗ Not checked. ${whyNot(error)} What you typed is kept.`;
    return false;
  }
  if (turn !== latest) return false;
  trouble.textContent = "";
  work.checked = sent;
  keep(exercise, work);
  swapIn(page);
  for (const [name, texts] of Object.entries(answersIn(form, names))) {
    if (String(texts) !== String(sent[name])) clearVerdict(name);
  }
  return true;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = event.submitter;
  if (button?.name === "hint") return nextHint(button);
  clearTimeout(timer);
  const part = document.activeElement.closest(".part");
  const sent = answersIn(form, [...names, "numbers", "solution"]);
  if (button?.name === "solution") sent.solution = [button.value];
  if (!(await check(sent, part ?? button?.closest(".part") ?? form))) return;
  if (button?.name === "solution") document.querySelector("#ending summary")?.focus();
  else if (part?.querySelector(".good") && part.contains(document.activeElement)) moveOnFrom(part);
});

function moveOnFrom(part) {
  const boxes = [...form.querySelectorAll(".part input:not([type=hidden]), .part textarea, #ending summary")];
  const isLater = (box) => part.compareDocumentPosition(box) === Node.DOCUMENT_POSITION_FOLLOWING;
  boxes.find(isLater)?.focus();
}

function hintsOf(button) {
  return [...document.getElementById(button.getAttribute("aria-controls")).querySelectorAll("[data-hint]")];
}

function showHints(button, count) {
  const hints = hintsOf(button);
  for (const hint of hints.slice(0, count)) hint.hidden = false;
  if (hints.every((hint) => !hint.hidden)) button.remove();
}

function nextHint(button) {
  const hints = hintsOf(button);
  const count = 1 + hints.filter((hint) => !hint.hidden).length;
  showHints(button, count);
  work.hints = { ...work.hints, [button.value]: count };
  keep(exercise, work);
  // The button goes with the last hint, and the focus must not be lost with it.
  if (!button.isConnected) hints.at(-1).focus();
}
