// Takes things out of the page: text to the clipboard, and files to the downloads.

import { announce } from "./attention.js";
import { closeButton } from "./controls.js";
import { html, icon } from "./dom.js";
import { words } from "./language.js";

/** A page that came by plain HTTP has no clipboard API, but may still copy what is selected. */
export function copy(button) {
  const field = button.previousElementSibling;
  field.select();
  field.setSelectionRange(0, field.value.length); // iOS selects nothing otherwise
  if (!document.execCommand("copy")) return;
  button.textContent = words.copied;
  announce([words.copied]);
}

let links = [];

/** Returns links to the files too, since a phone may let a page start only one download. */
export function download(files) {
  for (const { href } of links) URL.revokeObjectURL(href);
  links = Object.entries(files).map(([name, text]) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    return { href, download: name };
  });
  for (const link of links) html("a", link).click();
  return links;
}

/** The links stay over whatever page asked for the files, until they are closed. */
export function downloadLinks(links) {
  const link = (each) => {
    const attributes = { class: "button", ...each, "aria-label": each.download };
    return html("a", attributes, icon("download"), each.download.match(/\.\w+$/)[0]);
  };
  return html("div.downloads.banner.across", links.map(link), closeButton());
}
