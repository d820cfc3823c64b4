// Replays a trace that the real runner recorded. Nothing here works out what a program does.
"use strict";

class Player {
  static PLAY_DELAY = 600;

  constructor(root) {
    this.root = root;
    this.program = root.dataset.program;
    this.examples = root.querySelector("select");
    this.steps = [];
    this.position = 0;
    this.timer = null;
    this.build();
    // A trace can be long, so none is fetched until the player is in view.
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      this.load();
    });
    watcher.observe(root);
  }

  build() {
    const element = flowdeck.element;
    const pane = (name, title, kind = "") => {
      const heading = element("b", {}, title);
      const bar = element("div", { class: "chart-bar" }, heading);
      const body = element("div", { class: `pane-body ${kind}`, tabindex: 0, role: "group", "aria-label": title });
      const whole = element("div", { class: "pane", "data-pane": name, style: `grid-area: ${name}` }, bar, body);
      return { heading, bar, body, whole };
    };
    this.panes = {
      chart: pane("chart", "Flowchart", "chart-view"),
      pseudocode: pane("pseudocode", "Pseudocode"),
      python: pane("python", "Python"),
      variables: pane("variables", "Variables", "variables"),
      console: pane("console", "Console", "console"),
    };
    for (const listing of document.querySelectorAll(`.listing[data-program="${this.program}"]`)) {
      this.panes[listing.dataset.form].body.append(listing.cloneNode(true));
    }
    flowdeck.equip(this.panes.chart.bar, this.panes.chart.body, (line) => this.markLines(line, "picked"));

    const control = (text, label, move) => flowdeck.button(text, label, () => this.move(move));
    this.playButton = element("button", { type: "button", onclick: () => this.togglePlay() }, "Play");
    this.slider = element("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Step number" });
    this.slider.oninput = () => this.move(() => Number(this.slider.value));
    this.examples.hidden = false;
    this.examples.setAttribute("aria-label", "Worked example");
    this.examples.onchange = () => this.load();
    this.status = element("p", { class: "player-status", role: "status" }, "Loading…");
    this.moves = {
      Home: () => 0,
      ArrowLeft: () => this.position - 1,
      ArrowRight: () => this.position + 1,
      o: () => this.pastCall(),
      End: () => this.steps.length - 1,
    };
    this.root.replaceChildren(
      element("div", { class: "player-controls" }, this.examples,
        control("Restart", "Restart", this.moves.Home), control("Back", "Back", this.moves.ArrowLeft),
        control("Forward", "Forward", this.moves.ArrowRight), control("Step over", "Step over", this.moves.o),
        this.playButton, this.slider),
      this.status,
      element("div", { class: "player-panes" }, ...Object.values(this.panes).map((made) => made.whole)),
      element("p", { class: "player-keys" },
        "Keys, once you are in the player: ← and → step, O steps over a call, Space plays, Home and End jump. " +
        "Click a symbol to see its lines."));
    this.root.addEventListener("keydown", (event) => this.onKey(event));
  }

  onKey(event) {
    if (event.target === this.examples || event.ctrlKey || event.metaKey || event.altKey) return;
    const move = this.moves[event.key] ?? this.moves[event.key.toLowerCase()];
    if (move) this.move(move);
    else if (event.key === " " && event.target.tagName !== "BUTTON") this.togglePlay();
    else return;
    event.preventDefault();
  }

  async load() {
    const address = this.examples.value;
    const fetched = async (from) => (await fetch(from)).json();
    this.pause();
    try {
      const [charts, steps] = await Promise.all([this.charts ?? fetched(this.root.dataset.charts), fetched(address)]);
      if (address !== this.examples.value) return; // another example was picked meanwhile
      steps.forEach((step, index) => {
        step.chart ??= steps[index - 1].chart;
        step.depth ??= 0;
      });
      Object.assign(this, { charts, steps });
    } catch {
      this.status.textContent = "The example could not be loaded. The player needs the site to be served, not opened as a file.";
      return;
    }
    this.slider.max = this.steps.length - 1;
    this.show(0);
  }

  pastCall() {
    const depth = this.steps[this.position].depth;
    const next = this.steps.findIndex((step, index) => index > this.position && step.depth <= depth);
    return next < 0 ? this.position : next;
  }

  move(destination) {
    this.pause();
    if (this.steps.length) this.show(destination());
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.playButton.textContent = "Play";
    this.status.setAttribute("aria-live", "polite");
  }

  togglePlay() {
    if (this.timer || !this.steps.length) return this.pause();
    const atEnd = () => this.position === this.steps.length - 1;
    if (atEnd()) this.show(0);
    this.playButton.textContent = "Pause";
    this.status.setAttribute("aria-live", "off");
    this.timer = setInterval(() => (atEnd() ? this.pause() : this.show(this.position + 1)), Player.PLAY_DELAY);
  }

  show(position) {
    this.position = this.slider.value = Math.max(0, Math.min(this.steps.length - 1, position));
    const step = this.steps[this.position];
    const { calls, globals, printed } = this.replay();
    this.showChart(step, calls);
    this.markLines(step.line, "lit");
    this.showVariables(step, calls, globals);
    this.panes.console.body.replaceChildren(flowdeck.element("pre", {}, ...printed));
    this.panes.console.body.scrollTop = this.panes.console.body.scrollHeight;
    const what = step.decision ? `: ${step.decision}` : step.resumed ? ", back from a call" : "";
    this.status.textContent = `Step ${this.position + 1} of ${this.steps.length}. Line ${step.line} in ${step.chart}${what}.`;
  }

  // The state after the current step, from the changes that each step recorded.
  replay() {
    const calls = [], globals = new Map(), printed = [""];
    const apply = (variables, changes = {}) => {
      for (const [name, value] of Object.entries(changes)) {
        if (value === null) variables.delete(name);
        else variables.set(name, value);
      }
    };
    for (const step of this.steps.slice(0, this.position + 1)) {
      calls.length = step.depth + 1;
      calls[step.depth] ??= { chart: step.chart, variables: new Map() };
      apply(calls[step.depth].variables, step.locals);
      apply(globals, step.globals);
      printed.push(printed.pop() + (step.output ?? ""));
      if ("entry" in step) printed.push(printed.pop().replace(/ \n$/, " "), flowdeck.element("kbd", {}, step.entry), "\n");
    }
    return { calls, globals, printed };
  }

  showChart(step, calls) {
    const { heading, body } = this.panes.chart;
    if (body.dataset.chart !== step.chart) body.innerHTML = this.charts[step.chart];
    body.dataset.chart = step.chart;
    const path = calls.map((call) => call.chart).join(" › ");
    heading.textContent = path.length > 32 ? `… › ${step.chart}` : path;
    const lit = new Set([step.symbol, ...(step.arrows ?? [])]);
    for (const part of body.querySelectorAll(".node, .edge")) {
      part.classList.toggle("lit", lit.has(part.dataset.name));
      part.classList.remove("picked");
    }
    Player.reveal(body.querySelector(".node.lit"), body);
  }

  markLines(number, mark) {
    for (const line of this.root.querySelectorAll(`.line.${mark}, .line.picked`)) line.classList.remove(mark, "picked");
    const lines = flowdeck.linesFor(this.root, this.program, number);
    for (const listing of this.panes.python.body.children) listing.hidden = listing.dataset.file !== lines.file;
    this.panes.python.heading.textContent = `Python: ${lines.file ?? ""}`;
    for (const form of ["pseudocode", "python"]) {
      lines[form]?.classList.add(mark);
      Player.reveal(lines[form], this.panes[form].body);
    }
  }

  showVariables(step, calls, globals) {
    const rows = [];
    const add = (title, variables, changes = {}) => {
      if (variables.size) rows.push(flowdeck.element("div", { class: "group" }, title));
      for (const [name, value] of variables) {
        rows.push(flowdeck.element("div", { class: name in changes ? "fresh" : "" }, `${name} = ${value}`));
      }
    };
    for (const call of calls.slice(1).reverse()) {
      add(`in ${call.chart}`, call.variables, call === calls.at(-1) ? step.locals : {});
    }
    add(`in ${calls[0].chart}, and global`, new Map([...globals, ...calls[0].variables]), step.globals);
    const { body } = this.panes.variables;
    body.replaceChildren(...rows);
    Player.reveal(body.querySelector(".fresh") ?? rows[0], body);
  }

  // Scrolls the pane alone; scrollIntoView would move the page too.
  static reveal(part, pane) {
    if (!part) return;
    const box = part.getBoundingClientRect(), view = pane.getBoundingClientRect();
    if (box.top < view.top + 20 || box.bottom > view.bottom - 30) {
      pane.scrollTop += (box.top + box.bottom - view.top - view.bottom) / 2;
    }
    if (box.left < view.left || box.right > view.right) pane.scrollLeft += (box.left + box.right - view.left - view.right) / 2;
  }
}

document.querySelectorAll(".player").forEach((root) => new Player(root));
