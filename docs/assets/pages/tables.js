// Keeps the pages' tables readable on a phone, and reachable by keyboard.
"use strict";

{
  const PHONE_WIDTH = 64; // in characters: a row may wrap a little, but not into slivers

  /** @param {HTMLTableCellElement} cell */
  const words = (cell) => (cell.textContent ?? "").trim();

  // site.css stacks the cells of a wordy table on a narrow screen, and names the later ones by their columns.
  for (const table of document.querySelectorAll("table")) {
    const lengths = [...table.tBodies[0]?.rows ?? []].map((row) => [...row.cells].map(words).join("").length);
    if (table.className || !table.tHead || Math.max(...lengths) <= PHONE_WIDTH) continue;
    const headings = [...table.tHead.rows[0].cells].map(words);
    table.dataset.stacks = "";
    for (const cell of table.querySelectorAll("td")) {
      if (cell.cellIndex) cell.dataset.heading = headings[cell.cellIndex];
    }
  }

  // A wide table or plot scrolls sideways, but otherwise only by pointer.
  addEventListener("load", () => {
    for (const wrapper of document.querySelectorAll(".md-typeset__scrollwrap, .plot")) wrapper.setAttribute("tabindex", "0");
  });
}
