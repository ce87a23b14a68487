"use strict";
const byId = (id) => document.getElementById(id);
const explanations = JSON.parse(byId("explanations").textContent);
const cells = [...document.querySelectorAll(".chart td")];
const columns = document.querySelector(".chart tbody tr").cells.length - 1;
const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
let chosen = cells[0];

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function table([headings, ...rows]) {
  const line = (tag, texts) => element("tr", ...texts.map((text) => element(tag, text)));
  const made = element("table", line("th", headings), ...rows.map((row) => line("td", row)));
  made.className = "plain";
  return made;
}

function choose(cell) {
  // Only the chosen cell is a tab stop, so that Tab leaves the chart in one step.
  chosen.tabIndex = -1;
  chosen.removeAttribute("aria-selected");
  chosen = cell;
  cell.tabIndex = 0;
  cell.setAttribute("aria-selected", "true");
  const { title, blocks } = explanations[cells.indexOf(cell)];
  const parts = blocks.map((block) => (Array.isArray(block) ? table(block) : element("p", block)));
  byId("detail").replaceChildren(element("h2", title), ...parts);
  byId("panel").classList.add("open");
}

cells.forEach((cell, place) => {
  cell.tabIndex = place ? -1 : 0;
  cell.style.setProperty("--close", explanations[place].closeness);
  cell.addEventListener("focus", () => choose(cell));
  cell.addEventListener("click", () => {
    choose(cell);
    cell.scrollIntoView({ block: "nearest" });
  });
  cell.addEventListener("keydown", (event) => {
    if (event.key === "Escape") byId("close").click();
    if (!(event.key in steps)) return;
    event.preventDefault();
    cells[place + steps[event.key]]?.focus();
  });
});
document.querySelectorAll(".chart").forEach((chart) => chart.setAttribute("role", "grid"));
byId("shade").addEventListener("change", (event) => {
  byId("charts").classList.toggle("shaded", event.target.checked);
});
byId("close").addEventListener("click", () => byId("panel").classList.remove("open"));
byId("charts").classList.add("live");
byId("shading").hidden = byId("panel").hidden = false;
