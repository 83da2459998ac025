// Plain http has no clipboard to write to, but it can copy what is selected.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  getSelection().selectAllChildren(document.getElementById(button.dataset.copies));
  if (document.execCommand("copy")) button.lastChild.textContent = "Copied";
});
