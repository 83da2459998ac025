// Morphing keeps the elements that stay, and with them focus, scrolling and half-typed input.
export function morph(target, html) {
  return htmx.swap({ target, sourceElement: target, text: html, swap: "innerMorph swapEmpty:true" });
}
