// A board with no `site_url` does not know its own address, but the reader's browser does.
for (const place of document.querySelectorAll("[data-entry-address]")) {
  place.textContent = new URL(".", location.href);
}
