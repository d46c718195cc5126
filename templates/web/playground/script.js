// Shows mail that comes from elsewhere, such as an SMTP client, and leaves a half-written message alone.
const PAUSE = 1500;

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function watch() {
  try {
    if ((await fetched("{{ playground }}/count")) !== document.getElementById("inbox").dataset.count) {
      const page = new DOMParser().parseFromString(await fetched(location.href), "text/html");
      for (const part of [".desk", "#guide", "#inbox"]) {
        document.querySelector(part).replaceWith(page.querySelector(part));
      }
    }
  } catch {
    // The demo has stopped, or is busy: try again.
  }
  setTimeout(watch, PAUSE);
}

setTimeout(watch, PAUSE);

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});

// A second click would send the message twice.
let sent = false;
window.addEventListener("pageshow", () => (sent = false));
document.addEventListener("submit", (event) => {
  if (sent) event.preventDefault();
  sent = true;
});
