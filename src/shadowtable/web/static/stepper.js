// The − and + beside a number.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  const next = (parseInt(input.value.replace("−", "-").replaceAll(",", "")) || 0) + Number(button.dataset.step);
  input.value = Math.min(Math.max(next, input.dataset.least), input.dataset.most);
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// Typing replaces a number instead of adding to it.
document.addEventListener("focusin", ({ target }) => target.matches(".stepper input") && target.select());
