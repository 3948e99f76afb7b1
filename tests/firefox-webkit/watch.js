// Runs first in every page, and notes what goes wrong there. WebKit's WebDriver has no console.

(() => {
  // The session's storage outlasts a page.
  const note = (problem) =>
    (sessionStorage.problems = `${sessionStorage.problems ?? ""}${location.pathname}: ${problem}\n`);

  // A file that fails to load tells only its element, so this listens on the way down.
  addEventListener(
    "error",
    ({ message, filename, lineno, target }) =>
      note(message ? `${message} (${filename}:${lineno})` : `no ${target.src ?? target.href}`),
    true,
  );
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => note(`blocked ${blockedURI}`));
  // The table plays on without its feed, so nothing else would show that it has none.
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("error", () => note(`no ${url}`));
    }
  };
  console.error = (...words) => note(words.join(" "));
})();
