// The playground works without this script. It keeps drafts, and shows mail that comes from elsewhere.
const PAUSE = 1500;
const controls = () => document.querySelector(".controls");

// Drafts are kept for each tab and player, by the name in their address.
const DRAFTS = `drafts/${controls().dataset.player}`;
const FIELDS = ["to", "subject", "body"];
const drafts = JSON.parse(sessionStorage.getItem(DRAFTS) ?? "{}");
const composer = document.querySelector(".mailbox .composer");

function keep(draft) {
  if (draft) drafts[composer.elements.draft.value] = draft;
  else delete drafts[composer.elements.draft.value];
  sessionStorage.setItem(DRAFTS, JSON.stringify(drafts));
}

function listDrafts() {
  const list = document.getElementById("drafts");
  for (const [name, draft] of Object.entries(list ? drafts : {})) {
    if (name === composer?.elements.draft.value) continue;
    const link = Object.assign(document.createElement("a"), { href: draft.href });
    link.textContent = `Draft: ${draft.subject || draft.body.trim().slice(0, 40)}`;
    list.appendChild(document.createElement("li")).append(link);
    list.hidden = false;
  }
}

if (composer) {
  const kept = drafts[composer.elements.draft.value];
  if (kept) for (const field of FIELDS) composer.elements[field].value = kept[field];
  const typed = () => Object.fromEntries(FIELDS.map((field) => [field, composer.elements[field].value]));
  composer.addEventListener("input", () => keep({ href: location.href, ...typed() }));
  composer.addEventListener("submit", () => keep(null));
  document.getElementById("discard").addEventListener("click", () => keep(null));
}
listDrafts();

// The fragment gives the pane the focus when the page has loaded. In a draft, the writer wants it in the text.
window.addEventListener("load", () => composer?.elements.body.focus({ preventScroll: true }));

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function watch() {
  try {
    if ((await fetched("playground/count")) !== controls().dataset.count) {
      const page = new DOMParser().parseFromString(await fetched(location.href), "text/html");
      for (const part of [".controls", "#guide", "#folder"]) {
        const shown = document.querySelector(part);
        if (shown && !shown.contains(document.activeElement)) shown.replaceWith(page.querySelector(part));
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
