// Keeps what is typed in this tab, so that a reload or a lost connection loses nothing.

export function keep(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Storage is full or switched off. The page works without it.
  }
}

export function kept(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name)) ?? {};
  } catch {
    return {};
  }
}

// An answer is a list of texts, as ticks and pairs have several controls with one name.
export function answersIn(form, names) {
  const data = new FormData(form);
  return Object.fromEntries([...names].map((name) => [name, data.getAll(name)]));
}

// The names of the controls that no longer hold what the page came with.
export function changedIn(form) {
  const isChanged = (control) => {
    if (control.options) return control.selectedIndex !== Math.max(0, [...control.options].findIndex((each) => each.defaultSelected));
    if (control.matches("[type=radio], [type=checkbox]")) return control.checked !== control.defaultChecked;
    return control.value !== control.defaultValue;
  };
  return [...form.querySelectorAll("input:not([type=hidden]), textarea, select")].filter(isChanged).map((each) => each.name);
}

export function asBody(answers) {
  return new URLSearchParams(Object.entries(answers).flatMap(([name, texts]) => texts.map((text) => [name, text])));
}

export function fillIn(form, answers) {
  for (const control of form.querySelectorAll("input:not([type=hidden]), textarea, select")) {
    const texts = answers[control.name];
    if (!texts) continue;
    if (control.matches("[type=radio], [type=checkbox]")) control.checked = texts.includes(control.value);
    else if (control.options) control.value = texts.find((text) => text && [...control.options].some((each) => each.value === text)) ?? "";
    else control.value = texts[0];
  }
}
