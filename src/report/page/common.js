"use strict";

// What every page uses. Text reaches the document through element() and textContent alone, never as markup.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

document.title = `${data.title} · edgeprob`;
byId("title").textContent = data.title;
byId("version").textContent = data.version;
byId("command").textContent = data.command;
byId("reproduce").hidden = !data.command;

/** What fits across A4 and Letter, in pixels. */
const paperWidth = 680;

function element(tag, { style, ...properties } = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const [name, value] of Object.entries(style ?? {})) node.style.setProperty(name, value);
  node.append(...children);
  return node;
}

/** The library's notes set commands between backticks. */
const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));
const note = (text) => element("p", { className: "note" }, ...withCode(text));
const nothing = (text) => element("p", { className: "empty" }, ...withCode(text));
const percent = (share) => `${100 * share}%`;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// Numbers

const whole = (count) => count.toLocaleString("en");
const counted = (count, one, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`;
const leading = (count, superlative) => (count === 1 ? superlative : counted(count, superlative));
const significant = (value, digits) => String(Number(value.toPrecision(digits)));

/** A probability to three decimals, or to two digits if it is small. */
function chance(p) {
  if (p === 0 || p === 1) return String(p);
  if (p < 1e-5) return "<0.00001";
  return p < 0.00995 ? p.toPrecision(2) : p.toFixed(3);
}

const limits = (lower, upper) => `${chance(lower)} to ${chance(upper)}`;

// The tooltip

const tip = {
  node: byId("tip"),

  /** A line is text, or a list of text and nodes. */
  show(x, y, lines) {
    this.node.replaceChildren(...lines.map((line) => element("div", {}, ...[line].flat())));
    this.node.hidden = false;
    const { offsetWidth: width, offsetHeight: height } = this.node;
    const left = clamp(x + 16, 4, document.documentElement.clientWidth - width - 4);
    const top = y - height - 16 > 0 ? y - height - 16 : y + 24;
    this.node.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
  },

  hide() {
    this.node.hidden = true;
  },
};

addEventListener("scroll", () => tip.hide());
addEventListener("pointerdown", () => tip.hide(), { capture: true });

/** A finger leaves as soon as it lifts, so what it pointed at stays until the next touch. */
function onPointing(node, point, leave = () => tip.hide()) {
  node.addEventListener("pointermove", point);
  node.addEventListener("pointerdown", point);
  node.addEventListener("pointerleave", (event) => event.pointerType === "touch" || leave());
}

// Colour scales, as {top, root, ticks, colours}

const positionOn = (scale, value) => clamp(value / scale.top, 0, 1) ** (1 / scale.root);
const colourOn = (scale, value) => scale.colours[Math.round(255 * positionOn(scale, value))];
const css = (colour) => `rgb(${colour.join(" ")})`;
const noPair = [226, 229, 233];

function ticksOf(scale, label = String) {
  const tick = (value) => element("span", { style: { left: percent(positionOn(scale, value)) } }, label(value));
  return element("div", { className: "ticks" }, ...scale.ticks.map(tick));
}

function legendOf(scale, label) {
  const background = `linear-gradient(to right, ${scale.colours.map(css).join()})`;
  const kind = ["", "", "square-root scale", "cube-root scale"][scale.root];
  const ramp = element("div", { className: "ramp", style: { background } });
  return element("div", { className: "legend" }, ramp, ticksOf(scale, label), kind);
}

/** From a list of [label, CSS colour]. */
function keysOf(entries) {
  const key = ([label, background]) => element("span", {}, element("i", { style: { background } }), label);
  return element("div", { className: "keys" }, ...entries.map(key));
}

/** A dot for the estimate on a band for the interval, along a line from 0 to `top`. */
function intervalBar(estimate, lower, upper, top = 1) {
  const band = element("i", { style: { left: percent(lower / top), width: percent((upper - lower) / top) } });
  const dot = element("b", { style: { left: percent(estimate / top) } });
  return element("div", { className: "bar" }, band, dot);
}
