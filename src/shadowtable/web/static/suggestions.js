// After [[, offers the notes and pictures whose names fit what is typed.
import { ask } from "./ask.js";

export function suggestLinks(area, { note, run }, insert) {
  const list = document.getElementById("suggestions");
  const typed = () => area.value.slice(0, area.selectionStart).match(/\[\[([^[\]|#\n]{0,120})$/)?.[1];
  const chosen = () => list.querySelector("[aria-selected=true]");

  function option([name, kind], at) {
    const element = Object.assign(document.createElement("div"), { id: `suggestion-${at}`, textContent: name });
    element.setAttribute("role", "option");
    element.dataset.kind = kind;
    return element;
  }

  function choose(element) {
    for (const each of list.children) each.setAttribute("aria-selected", each === element);
    area.setAttribute("aria-activedescendant", element.id);
  }

  function close() {
    list.hidden = true;
    area.removeAttribute("aria-activedescendant");
  }

  function take({ textContent }) {
    const caret = area.selectionStart;
    area.setSelectionRange(caret - typed().length, caret + 2 * area.value.startsWith("]]", caret));
    insert(`${textContent}]]`);
    close();
  }

  // A text area does not say where its caret is, but a copy of it does.
  function putBelowCaret() {
    const copy = Object.assign(document.createElement("div"), { className: "copy", textContent: area.value.slice(0, area.selectionStart) });
    const caret = copy.appendChild(Object.assign(document.createElement("span"), { textContent: "." }));
    copy.style.width = `${area.clientWidth}px`;
    area.after(copy);
    const top = caret.offsetTop - area.scrollTop;
    const fits = top + caret.offsetHeight + list.offsetHeight < area.clientHeight;
    list.style.top = `${fits ? top + caret.offsetHeight + 4 : Math.max(0, top - list.offsetHeight - 4)}px`;
    list.style.left = `${Math.max(0, Math.min(caret.offsetLeft, area.clientWidth - list.offsetWidth))}px`;
    copy.remove();
  }

  area.addEventListener("input", async () => {
    const words = typed();
    if (words === undefined) return close();
    const { status, text } = await ask(`prep/names?${new URLSearchParams({ typed: words, note, run })}`);
    if (words !== typed()) return;
    const names = new Map(status === 200 ? JSON.parse(text).names : []); // Namesakes in two runs are written alike.
    list.replaceChildren(...[...names].map(option));
    if (!list.children.length) return close();
    list.hidden = false;
    choose(list.firstChild);
    putBelowCaret();
  });

  area.addEventListener("keydown", (event) => {
    if (list.hidden || typed() === undefined) return close();
    if (event.key === "ArrowDown") choose(chosen().nextSibling ?? list.firstChild);
    else if (event.key === "ArrowUp") choose(chosen().previousSibling ?? list.lastChild);
    else if (event.key === "Enter" || event.key === "Tab") take(chosen());
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  list.addEventListener("mousedown", (event) => {
    event.preventDefault(); // The text keeps the focus.
    if (event.target !== list && typed() !== undefined) take(event.target);
  });
  area.addEventListener("blur", close);
}
