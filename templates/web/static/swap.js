// The server draws every page. Scripts only fetch a page again and put its changed pieces in place.

async function asPage(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

export async function fetchOrFail(url, options) {
  const response = await fetch(url, options);
  if (response.ok && !response.redirected) return response;
  const said = (await asPage(response)).querySelector("[role=alert]")?.textContent;
  throw Object.assign(new Error(`The server answered ${response.status}.`), { said, status: response.status });
}

export function whyNot(error) {
  return error.said ?? "Check your connection.";
}

export async function fetchPage(url, options) {
  return asPage(await fetchOrFail(url, options));
}

export function swapIn(page) {
  for (const piece of document.querySelectorAll("[data-swap]")) {
    const fresh = page.getElementById(piece.id);
    // Left alone if it is the same, so that a screen reader does not say it again.
    if (fresh && fresh.innerHTML !== piece.innerHTML) piece.replaceChildren(...fresh.childNodes);
  }
  letKeyboardScroll();
}

export function letKeyboardScroll() {
  for (const box of document.querySelectorAll(".scroll, .lines, .solution p")) {
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0;
  }
}
