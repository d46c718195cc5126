// Pagefind fetches its index, which browsers refuse to a page on disk.
if (location.protocol !== "file:") {
  fetch("pagefind/parts.json").then((answer) => answer.json()).then((parts) => {
    const element = document.getElementById("search");
    element.replaceChildren();
    const baseUrl = new URL(".", location).pathname;
    const mergeIndex = parts.map((part) => ({ bundlePath: `${baseUrl}pagefind/parts/${part}/`, baseUrl }));
    const search = new PagefindUI({ element, mergeIndex, showImages: false, pageSize: 10, autofocus: true });
    search.triggerSearch(new URLSearchParams(location.search).get("q") ?? "");
  });
}
