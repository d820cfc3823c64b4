// Zooming a chart, and showing the lines behind a symbol. player.js builds on these.
"use strict";

const flowdeck = {
  element(tag, properties = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(properties)) {
      if (name.startsWith("on")) made[name] = value;
      else made.setAttribute(name, value);
    }
    made.append(...children);
    return made;
  },

  button(text, label, onclick) {
    return this.element("button", { type: "button", "aria-label": label, title: label, onclick }, text);
  },

  // A line of pseudocode and the Python that it came from, among the listings under `root`.
  linesFor(root, program, number) {
    const listings = `.listing[data-program="${program}"]`;
    const pseudocode = root.querySelector(`${listings}[data-form="pseudocode"] [data-line="${number}"]`);
    const [file, line] = pseudocode?.dataset.origin?.split(":") ?? [];
    return { pseudocode, file, python: root.querySelector(`${listings}[data-file="${file}"] [data-line="${line}"]`) };
  },

  // Adds the buttons. `onPick` is told the line number of a symbol that is clicked, or reached by its button.
  equip(bar, view, onPick) {
    let zoom = 1;
    const zoomBy = (factor) => () => {
      zoom = Math.min(4, Math.max(0.4, zoom * factor));
      view.style.setProperty("--zoom", zoom);
    };
    const pick = (symbol) => {
      view.querySelector(".picked")?.classList.remove("picked");
      symbol.classList.add("picked");
      onPick(symbol.dataset.line);
    };
    if (onPick) {
      view.addEventListener("click", (event) => {
        const symbol = event.target.closest(".node[data-line]");
        if (symbol) pick(symbol);
      });
      bar.append(this.button("Lines", "Lines of the next symbol", () => {
        const symbols = [...view.querySelectorAll(".node[data-line]")];
        pick(symbols[(symbols.indexOf(view.querySelector(".picked")) + 1) % symbols.length]);
      }));
    }
    bar.append(this.button("−", "Zoom out", zoomBy(1 / 1.25)), this.button("+", "Zoom in", zoomBy(1.25)));
  },
};

for (const chart of document.querySelectorAll(".chart")) {
  const view = chart.querySelector(".chart-view");
  const shown = flowdeck.element("div", { class: "picked-lines", "aria-live": "polite" });
  view.after(shown);
  const showLines = (number) => {
    const { pseudocode, python, file } = flowdeck.linesFor(document, chart.dataset.program, number);
    const quote = (title, line) => flowdeck.element("div", { class: "listing" },
      flowdeck.element("div", { class: "listing-title" }, title), flowdeck.element("pre", {}, line.cloneNode(true)));
    shown.replaceChildren(quote("Pseudocode", pseudocode), ...(python ? [quote(file, python)] : []));
  };
  flowdeck.equip(chart.querySelector(".chart-bar"), view, chart.dataset.program && showLines);
}

// Folded runs would be missing from a printout.
addEventListener("beforeprint", () => {
  for (const run of document.querySelectorAll("details:has(.console)")) run.open = true;
});

// The theme lets a wide table scroll sideways, but only by pointer.
addEventListener("load", () => {
  for (const wrapper of document.querySelectorAll(".md-typeset__scrollwrap")) wrapper.tabIndex = 0;
});
