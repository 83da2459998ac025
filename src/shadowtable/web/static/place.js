// Where someone is in a long panel: its scrolling, open lists and searches.
const dialog = document.getElementById("panel");
const content = document.getElementById("panel-content");

// Every word must be somewhere in an item, or in its heading.
export function narrow(box) {
  const words = box.value.toLowerCase().split(/\s+/);
  for (const item of box.parentElement.querySelectorAll(".item")) {
    const text = `${item.closest("[data-heading]")?.dataset.heading ?? ""} ${item.textContent}`.toLowerCase();
    item.hidden = !words.every((word) => text.includes(word));
  }
}

export const searchesNow = () => new Map([...content.querySelectorAll("[data-narrows]")].map((box) => [box.id, box.value]));

export function search(searches) {
  for (const box of content.querySelectorAll("[data-narrows]")) {
    const wanted = searches.get(box.id) ?? "";
    if (box.value !== wanted) box.value = wanted;
    narrow(box);
  }
}

export function placeNow() {
  const open = [...content.querySelectorAll("details[id]")].map((each) => [each.id, each.open]);
  return { top: dialog.scrollTop, open: new Map(open), searches: searchesNow() };
}

export function returnTo({ top, open, searches }) {
  for (const each of content.querySelectorAll("details[id]")) each.open = open.get(each.id) ?? each.open;
  search(searches);
  dialog.scrollTop = top;
}
