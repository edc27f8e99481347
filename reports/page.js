"use strict";
const form = document.getElementById("filter");
const findings = [...document.querySelectorAll(".finding")];

// The filter lives in the address, so that a filtered page can be linked to as well.
function filter() {
  const chosen = Object.fromEntries(new FormData(form));
  const words = chosen.q.toLowerCase().split(/\s+/);
  for (const each of findings) {
    const text = each.textContent.toLowerCase();
    each.hidden = !(words.every((word) => text.includes(word)) &&
      ["state", "component", "verdict"].every((key) => !chosen[key] || each.dataset[key] === chosen[key]));
  }
  const filtered = Object.values(chosen).some(Boolean);
  for (const group of document.querySelectorAll(".group")) {
    group.hidden = !group.querySelector(".finding:not([hidden])");
    if (filtered) group.open = true;
  }
  form.elements.shown.value = `${findings.filter((each) => !each.hidden).length} of ${findings.length}`;
  return new URLSearchParams(Object.entries(chosen).filter(([, value]) => value));
}

function reveal() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  for (let each = target; each; each = each.parentElement.closest("details")) {
    each.open = true;
    each.hidden = false;
  }
  target?.scrollIntoView();
}

if (form) {
  for (const [key, value] of new URLSearchParams(location.search)) {
    if (form.elements[key]) form.elements[key].value = value;
  }
  form.hidden = false;
  form.addEventListener("input", () => history.replaceState(null, "", `?${filter()}`));
  form.addEventListener("submit", (event) => event.preventDefault());
  filter();
}
addEventListener("hashchange", reveal);
reveal();
