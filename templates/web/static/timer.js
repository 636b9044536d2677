// Shows the time that is left. The server keeps the clock, and hands the work in even if this page is closed.
import { fetchOrFail } from "./swap.js";

const timer = document.getElementById("timer");
const clock = timer.querySelector("a").href;
const shown = timer.querySelector("[role=timer]");
const said = timer.querySelector("[role=status]");
// The seconds are counted from when the page was asked for, as this script may arrive much later.
let asked = Date.now() - performance.now();
let ends = asked + 1000 * timer.dataset.seconds;
let isOver = false;

async function ask() {
  const sent = (asked = Date.now());
  const answer = await fetchOrFail(clock).then((response) => response.json(), () => null);
  // Leaving a second time would call off the first, so a slow next page would never arrive.
  if (!answer || isOver) return;
  ends = sent + 1000 * answer.seconds;
  isOver = answer.is_over;
  if (!isOver) return;
  dispatchEvent(new Event("time-up"));
  location.assign(clock.replace(/\/clock$/, ""));
}

function tick() {
  const left = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
  shown.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left` : "Time is up";
  timer.classList.toggle("soon", left <= 60);
  // A screen reader is told at these two points, and not every second.
  const warning = !left ? "Handing in what is saved." : left <= 60 ? "Under a minute is left." : "";
  if (said.textContent !== warning) said.textContent = warning;
  if (left <= 5) dispatchEvent(new Event("save-now"));
  if (!isOver && Date.now() - asked > (left ? 20_000 : 1500)) ask();
}

tick();
setInterval(tick, 500);
document.addEventListener("visibilitychange", () => document.hidden || ask());
