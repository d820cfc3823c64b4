import { ChartView } from "../chart-view.js";
import { counted, make, markOnly, plainButton } from "../../dom.js";
import { revealAcross } from "../scrolling.js";
import { Pane } from "./pane.js";

/** @import { ChosenSymbol, Program, Stop } from "../types.js" */

/** The chart that the run is in, or another that the reader wants to choose a symbol from. */
export class ChartPane extends Pane {
  /** @type {ChosenSymbol | undefined} */
  chosen;
  /** @type {ChosenSymbol | undefined} */
  #chosenAtLastStep;
  /** @type {Stop | undefined} */
  #stop;
  /** @type {Program["charts"]} */
  #charts = [];
  /** @type {Map<string, [left: number, top: number]>} Where each chart was scrolled to when it was left. */
  #scrolls = new Map();
  #drawn = "";
  #view = new ChartView(this.body);
  #menu = make("select", { "aria-label": "Chart shown", autocomplete: "off" });
  #skip = make("button", { type: "button", className: "skip", hidden: true });

  /** @param {{onChoose: (chosen: ChosenSymbol) => void, onRunTo: () => void, onSkip: () => void}} listeners */
  constructor({ onChoose, onRunTo, onSkip }) {
    super("chart", "Flowchart");
    /** @param {Element | undefined} symbol */
    const choose = (symbol) => {
      if (!(symbol instanceof SVGElement)) return;
      this.#view.picked = symbol;
      this.chosen = { chart: this.#drawn, symbol: symbol.dataset.name ?? "", line: Number(symbol.dataset.line) };
      onChoose(this.chosen);
    };
    const chooseNext = () => {
      choose(this.#view.nextSymbol);
      this.#view.reveal(this.#view.picked);
    };
    const zoomButtons = this.#view.zoomButtons((zoom) => {
      const symbol = this.#isChosenLast ? this.#view.picked : this.body.querySelector(".node.lit");
      zoom();
      this.#view.reveal(symbol);
    });
    this.#view.onSymbol("click", choose);
    this.#view.onSymbol("dblclick", onRunTo);
    this.#menu.addEventListener("change", () => this.#draw(this.#menu.value));
    this.#skip.onclick = onSkip;
    const lines = plainButton("Lines", chooseNext, "Lines of the next symbol");
    this.bar.replaceChildren(this.#menu, this.#skip, lines, ...zoomButtons);
  }

  /** Whether the reader has chosen a symbol since the last step. */
  get #isChosenLast() {
    return this.chosen !== this.#chosenAtLastStep;
  }

  /** @param {Program} program */
  load({ charts }) {
    this.#charts = charts;
    this.#menu.replaceChildren(...charts.map(({ name }) => make("option", { value: name }, name)));
    this.#scrolls.clear();
    this.#drawn = "";
    this.chosen = undefined;
  }

  /** @param {{chart: string, steps: number} | undefined} call */
  offerToSkip(call) {
    if (!call && this.#skip.matches(":focus")) this.body.focus({ preventScroll: true });
    this.#skip.hidden = !call;
    if (!call) return;
    const steps = counted(call.steps, "step");
    this.#skip.replaceChildren(make("b", {}, `Skip ${call.chart}`), make("small", {}, steps));
    this.#skip.title = `Skip the ${steps} that are left of ${call.chart}, which read and show nothing (S)`;
  }

  /** @param {Stop | undefined} stop */
  show(stop) {
    this.#stop = stop;
    this.#chosenAtLastStep = this.chosen;
    this.#draw(stop?.chart ?? this.#charts[0].name);
  }

  /** @param {string} name */
  #draw(name) {
    if (name !== this.#drawn) this.#replaceChart(name);
    const stop = this.#stop?.chart === name ? this.#stop : undefined;
    const symbol = stop && this.#part("node", stop.symbol);
    const arrows = (stop?.arrows ?? []).flatMap((arrow) => this.#arrow(arrow, stop?.decision ?? "") ?? []);
    markOnly(this.body, "lit", symbol, ...arrows);
    this.#view.picked = this.chosen?.chart === name ? this.#part("node", this.chosen.symbol) : null;
    this.#view.reveal(symbol, arrows);
  }

  /** @param {string} name */
  #replaceChart(name) {
    const { body } = this;
    this.#scrolls.set(this.#drawn, [body.scrollLeft, body.scrollTop]);
    body.innerHTML = this.#charts.find((chart) => chart.name === name)?.svg ?? "";
    body.scrollTo(...(this.#scrolls.get(name) ?? [0, 0]));
    if (!this.#scrolls.has(name)) revealAcross(body, body.querySelector(".node"));
    this.#drawn = this.#menu.value = name;
  }

  /** Both of a decision's arrows can join the same two symbols. @param {string} name @param {string} decision */
  #arrow(name, decision) {
    return this.#part(`edge[data-way="${CSS.escape(decision.toLowerCase())}"]`, name) ?? this.#part("edge", name);
  }

  /** @param {string} kind @param {string} name */
  #part(kind, name) {
    return this.body.querySelector(`.${kind}[data-name="${CSS.escape(name)}"]`);
  }
}
