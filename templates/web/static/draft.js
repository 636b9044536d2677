// Saves answers as they are typed. Only changed ones are sent, so another tab's work is left alone.
import { answersIn, asBody, changedIn, fillIn, keep, kept } from "./kept.js";
import { showReadings } from "./reading.js";
import { fetchOrFail, whyNot } from "./swap.js";

const form = document.getElementById("draft");
const status = document.getElementById("saved");
const sheet = `draft ${form.elements.sheet.value}`;
// By name, the answers that the server does not have yet. On a slow connection, some are typed before this runs.
const unsaved = { ...kept(sheet), ...answersIn(form, changedIn(form)) };
const hasUnsaved = () => Object.keys(unsaved).length > 0;
let timer;
let isLeaving = false;
// The button that was pressed. What it asks for waits until all is saved, and typing again calls it off.
let pressed = null;
let saving = Promise.resolve();

fillIn(form, unsaved);
if (hasUnsaved()) save();

function discard() {
  clearTimeout(timer);
  for (const name in unsaved) delete unsaved[name];
  keep(sheet, unsaved);
}

function saveAfter(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(save, milliseconds);
}

// Saves go one after another, so an older one cannot land on top of a newer.
async function save() {
  const latest = (saving = saving.then(send));
  const error = await latest;
  if (latest !== saving) return;
  if (pressed?.name === "review" && !error) {
    pressed = null;
    location.assign("submit");
  }
  // The server refuses to save a try that has been checked or has closed. Its answer to Check says which.
  if (pressed?.name === "check" && (!error || error.status === 400)) check();
}

// The browser sends a try itself, once no save is under way that could land on the next try.
function check() {
  isLeaving = true;
  discard();
  form.requestSubmit(pressed);
  [isLeaving, pressed] = [false, null];
}

// Returns the error, if there is one.
async function send() {
  const sent = { ...unsaved };
  // A slow save is not given up, as it could still land on top of the next one.
  const warning = setTimeout(() => {
    status.textContent = "✗ Not saved yet. Check your connection. If you reload this page, your answers are kept.";
  }, 10000);
  let readings;
  try {
    const body = asBody({ ...sent, ...answersIn(form, ["sheet"]) });
    const response = await fetchOrFail(form.action, { method: "POST", body, headers: { Accept: "application/json" } });
    readings = await response.json();
  } catch (error) {
    status.textContent = `✗ Not saved. ${whyNot(error)} Saving will be tried again.`;
    saveAfter(5000);
    return error;
  } finally {
    clearTimeout(warning);
  }
  for (const name in sent) if (unsaved[name] === sent[name]) delete unsaved[name];
  keep(sheet, unsaved);
  showReadings(readings);
  for (const [name, reading] of Object.entries(readings)) {
    document.getElementById(`${name}-part`).classList.toggle("changed", reading.is_changed);
  }
  if (!hasUnsaved()) status.textContent = status.dataset[form.querySelector(".changed") ? "changed" : "same"];
  return null;
}

form.addEventListener("input", (event) => {
  Object.assign(unsaved, answersIn(form, [event.target.name]));
  keep(sheet, unsaved);
  pressed = null;
  status.textContent = "";
  saveAfter(700);
});
form.addEventListener("change", () => hasUnsaved() && saveAfter(0));
form.addEventListener("submit", (event) => {
  if (isLeaving) return;
  event.preventDefault();
  clearTimeout(timer);
  pressed = event.submitter;
  status.textContent = "Saving…";
  save();
});

addEventListener("save-now", () => hasUnsaved() && save());
addEventListener("time-up", discard);
document.addEventListener("visibilitychange", () => hasUnsaved() && save());
addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
