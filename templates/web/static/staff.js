// Small conveniences of the staff's pages, which all work without them.
import "./map.js";
import "./other_forms.js";

// A confirmation is shown once, so neither Reload nor Back should bring it up again.
const address = new URL(location.href);
if (address.searchParams.has("did")) {
  address.searchParams.delete("did");
  history.replaceState(null, "", address);
}

addEventListener("click", (event) => {
  if (!event.target.matches?.(".floating [data-close]")) return;
  event.preventDefault();
  event.target.closest(".floating").remove();
});

// The server acts once on a form anyway. But a second "Sign out" would get an error, as its login has ended.
let last = {};
addEventListener("submit", (event) => {
  if (event.submitter === last.button && event.timeStamp - last.time < 500) event.preventDefault();
  last = { button: event.submitter, time: event.timeStamp };
});

addEventListener("change", ({ target }) => {
  if (target.matches(".filters select")) target.form.requestSubmit();
  if (!target.matches("[data-ticks]")) return;
  for (const box of target.form.querySelectorAll(`input[name=${target.dataset.ticks}]`)) box.checked = target.checked;
});

const showTickAll = () => document.querySelectorAll("[data-ticks]").forEach((box) => (box.hidden = false));
showTickAll();
addEventListener("redrawn", showTickAll);

// On a phone each menu scrolls sideways, and should start with this page in sight.
for (const link of document.querySelectorAll(".side [aria-current]")) {
  link.parentElement.scrollLeft = link.offsetLeft - link.parentElement.clientWidth / 2;
}
