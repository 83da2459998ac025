// What inspection.py runs in a page.

// A term or a chip inside a sentence is as tall as its line, which WCAG allows.
function measure() {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const told = (each) => each.outerHTML.slice(0, 120);
  const small = all("button, a, select, summary, label.switch, input:not(.switch input)").filter((each) => {
    const { width, height } = each.getBoundingClientRect();
    return !each.matches("p .term, .prose :is(p, li, td) .does") && Math.min(width, height) < 43.5;
  });
  const wide = all("html, dialog, main, .column, .stage-view, .pending, .log")
    .filter((each) => each.scrollWidth > each.clientWidth + (each.matches("html") ? 0 : 1));
  const zooming = all("select, textarea, input:not([type=radio], [type=checkbox])")
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 16);
  return { zooming: zooming.map(told), small: small.map(told), wide: wide.map(told) };
}

// Axe is slow, and most of a page is what an earlier one had. An element's kind is all that axe could object to:
// its own and its ancestors' tags, classes and states, whether it has words or scrolls, the theme and the layout.
function findNew(passed) {
  const known = new Set(passed.split(",").map(Number)), kinds = new Set();
  const hash = (text, seed) => [...text].reduce((sum, letter) => (sum * 131 + letter.charCodeAt()) % 2 ** 45, seed);
  window.unchecked = [];
  function visit(element, above, covered) {
    if (!element.checkVisibility() && getComputedStyle(element).display !== "contents") return;
    const { tagName, attributes, checked, textContent, scrollHeight, clientHeight } = element;
    const traits = [...attributes].filter(({ name }) => !/^(data-|style)/.test(name))
      .map(({ name, value }) => name + (/^(class|role|type|aria-pressed)$/.test(name) ? value : Boolean(value)));
    const lineage = hash([tagName, checked, traits].join(), above);
    const kind = hash([/\S/.test(textContent), scrollHeight > clientHeight + 8].join(), lineage);
    const fresh = !known.has(kind) && !kinds.has(kind);
    if (fresh) kinds.add(kind);
    if (fresh && !covered) unchecked.push(element);
    if (tagName !== "svg") for (const child of element.children) visit(child, lineage, covered || fresh);
  }
  const setting = [matchMedia("(prefers-color-scheme: light)").matches, innerWidth < 700, Boolean(document.title)];
  visit(document.documentElement, hash([setting, document.body.className].join(), 0), false);
  return { kinds: [...kinds].join(), loaded: "axe" in window };
}

async function runAxe() {
  const grave = ({ impact }) => impact === "serious" || impact === "critical";
  const mild = axe._audit.rules.filter((rule) => rule.impact && !grave(rule));
  const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run(unchecked, { rules, resultTypes: ["violations"], selectors: false, preload: false });
  return violations.filter(grave).flatMap(({ help, nodes }) => nodes.map((node) => [help, node.html.slice(0, 200)]));
}
