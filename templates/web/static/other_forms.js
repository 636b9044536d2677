// Sending one form draws the page again. What was typed in its other forms is put back afterwards.
import { answersIn, changedIn, fillIn, keep, kept } from "./kept.js";

// These hidden fields differ each time that a page is drawn. The rest say what a form is about.
const PASSING = ["csrf", "page", "back", "revision"];
const NAME = `forms ${location.pathname}`;
const forms = () => [...document.querySelectorAll("main form[method=post]")];

function subjectOf(form) {
  const hidden = [...form.querySelectorAll("input[type=hidden]")].filter((each) => !PASSING.includes(each.name));
  return JSON.stringify([form.getAttribute("action"), hidden.map((each) => [each.name, each.value])]);
}

function typedIn(form) {
  const isKept = (name) => name && !["password", "file"].includes(form.elements[name]?.type);
  return answersIn(form, changedIn(form).filter(isKept));
}

addEventListener("submit", ({ target, defaultPrevented }) => {
  const others = forms().filter((each) => each !== target).map((each) => [subjectOf(each), typedIn(each)]);
  const typed = others.filter(([, answers]) => Object.keys(answers).length);
  if (typed.length && !defaultPrevented) keep(NAME, Object.fromEntries(typed));
});

// A preview or an error may have this page's address, so what is kept waits until its form is here.
const waiting = kept(NAME);
for (const form of forms()) {
  const subject = subjectOf(form);
  if (!waiting[subject]) continue;
  fillIn(form, waiting[subject]);
  form.closest("details")?.setAttribute("open", "");
  delete waiting[subject];
  keep(NAME, waiting);
}
