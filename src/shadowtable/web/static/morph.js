// Morphing keeps the elements that stay, and with them focus, scrolling and half-typed input.
export function morph(target, html) {
  return htmx.swap({ target, sourceElement: target, text: html, swap: "innerMorph swapEmpty:true" });
}

// For controls whose state the server decides. Morphing sets attributes, which a touched control stops following.
export async function morphControls(target, html) {
  await morph(target, html);
  for (const input of target.querySelectorAll("input:is([type=radio], [type=checkbox])")) input.checked = input.defaultChecked;
  for (const option of target.querySelectorAll("option[selected]")) option.selected = true;
}
