// Previews a draft as it is typed, and saves it, without leaving the page.
import { swapIn } from "./swap.js";

const form = document.getElementById("write");
const [text, gutter, state, stale, behind, uploaded] = ["text", "gutter", "state", "stale", "behind", "uploaded"].map(
  (id) => document.getElementById(id),
);
const PAUSE = 600;
let saved = state.dataset.unsaved ? null : text.defaultValue;
let timer, isPreviewing, isSaving, isUploading, wanted;
let edits = 0;

async function post(button, accept) {
  // Only Upload sends the file.
  const body = button?.name === "attach" ? new FormData(form) : new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  const response = await fetch(form.action, { method: "POST", body, headers: { accept } }).catch(() => null);
  if (!response) throw new Error("The server cannot be reached.");
  if (response.ok && accept === "application/json") return { saved: await response.json() };
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("write")) throw new Error(page.querySelector("main [role=alert]")?.textContent ?? "The server refused.");
  return { page };
}

// One request at a time, so that a slow draft cannot pile them up.
async function preview(button) {
  clearTimeout(timer);
  wanted = { button };
  if (isPreviewing) return;
  isPreviewing = true;
  form.setAttribute("aria-busy", "true");
  while (wanted) {
    const [asked, before] = [wanted, edits];
    wanted = null;
    try {
      const { page } = await post(asked.button, "text/html");
      if (before === edits) show(page);
    } catch (error) {
      state.textContent = `No preview. ${error.message}`;
    }
  }
  isPreviewing = false;
  form.removeAttribute("aria-busy");
}

function show(page) {
  // While a draft is broken, the last good variant stays, with the answers typed into it.
  const isKept = !page.querySelector("#variant .part") && Boolean(form.querySelector("#variant .part"));
  behind.hidden = !isKept;
  if (isKept) page.getElementById("variant").remove();
  const boxes = () => [...form.querySelectorAll("#variant :is(input, textarea, select, button)")];
  const position = boxes().indexOf(document.activeElement);
  const caret = document.activeElement.selectionStart;
  swapIn(page);
  boxes()[position]?.focus({ preventScroll: true });
  if (position >= 0 && caret != null) document.activeElement.setSelectionRange?.(caret, caret);
  numberLines();
}

async function save(button) {
  if (isSaving) return;
  isSaving = true;
  const sent = text.value;
  try {
    const answer = await post(button, "application/json");
    stale.replaceChildren(...(answer.page?.getElementById("stale").childNodes ?? []));
    if (answer.saved) [form.elements.version.value, saved] = [answer.saved.version, sent];
    else saved = null;
    showState();
  } catch (error) {
    state.textContent = `Not saved. ${error.message} Your text is still here.`;
  }
  isSaving = false;
}

async function upload(button) {
  if (isUploading) return;
  isUploading = true;
  uploaded.textContent = "Uploading.";
  try {
    const { page } = await post(button, "text/html");
    uploaded.replaceChildren(...page.getElementById("uploaded").childNodes);
    document.getElementById("files").replaceChildren(...page.getElementById("files").childNodes);
    uploaded.nextElementSibling.scrollIntoView({ block: "nearest" });
    preview();
  } catch (error) {
    uploaded.textContent = `Not uploaded. ${error.message} Your text is still here.`;
  }
  isUploading = false;
}

function showState() {
  state.textContent = text.value === saved ? "✓ Saved." : "Not saved yet.";
}

function numberLines() {
  const lines = text.value.split("\n").map((_, position) => {
    const line = document.createElement("div");
    line.textContent = position + 1;
    return line;
  });
  for (const remark of form.querySelectorAll("[data-line]")) {
    lines[remark.dataset.line - 1]?.classList.add(remark.classList.contains("bad") ? "bad" : "some");
  }
  gutter.replaceChildren(...lines);
  gutter.scrollTop = text.scrollTop;
}

function selectLine(number) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  text.focus();
  text.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  text.scrollTo(0, (number - 4) * parseFloat(getComputedStyle(text).lineHeight));
}

form.addEventListener("input", (event) => {
  if (event.target.type === "file") return;
  edits += 1;
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE);
  if (event.target !== text) return;
  numberLines();
  showState();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (["save", "overwrite"].includes(event.submitter?.name)) save(event.submitter);
  else if (event.submitter?.name === "attach") upload(event.submitter);
  else preview(event.submitter);
});
form.addEventListener("click", (event) => {
  if (!event.target.matches("[data-line] a")) return;
  event.preventDefault();
  selectLine(Number(event.target.closest("[data-line]").dataset.line));
});
text.addEventListener("scroll", () => (gutter.scrollTop = text.scrollTop));
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save(form.elements.save);
});
addEventListener("beforeunload", (event) => text.value !== saved && event.preventDefault());
numberLines();
