// Pagefind fetches its index, which browsers refuse to a page on disk.
if (location.protocol !== "file:") {
  const element = document.getElementById("search");
  element.replaceChildren();
  const search = new PagefindUI({ element, showImages: false, pageSize: 10, autofocus: true });
  search.triggerSearch(new URLSearchParams(location.search).get("q") ?? "");
}
