// On a slow line, a button shows at once that it was pressed, and until the table has answered.
let pressed = null;

function note({ target }) {
  pressed = target.closest("button, a");
  setTimeout(() => (pressed = null));
}

addEventListener("click", note, true);

export function acknowledge(request) {
  const button = pressed;
  button?.setAttribute("aria-busy", "true");
  return request.finally(() => button?.removeAttribute("aria-busy"));
}
