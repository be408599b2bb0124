"use strict";

// The ordered matrices, which share one view and one chosen cell. A cell is [row, column].

/** See layer_json() in report/html_report.cpp. */
const unpackLayer = (layer) =>
  layer && Float32Array.from(unpack(layer.codes), (code) => (code ? ((code - 1) / layer.steps) ** 2 : NaN));

/** The rows or the columns, of which `span` cells from `start` on are in view. */
class Axis {
  constructor({ vertices: size, cell_size: cellSize, cells }, first, edge, extent) {
    Object.assign(this, { size, cellSize, cells, first, edge, extent, start: 0, span: cells });
    this.leastSpan = Math.min(12, cells);
  }

  /** Negative for a vertex of the other side. */
  cellOf({ position }) {
    return position < this.first + this.size ? Math.floor((position - this.first) / this.cellSize) : -1;
  }

  /** The first position of a cell, and the one after its last. */
  positions(cell) {
    return [cell, cell + 1].map((k) => this.first + Math.min(k * this.cellSize, this.size));
  }

  count(cell) {
    return Math.min(this.cellSize, this.size - cell * this.cellSize);
  }

  /** The CSS that lays a box over a stretch of cells, as far as those are in view. */
  over(from, to = from + 1) {
    const [a, b] = [from, to].map((cell) => clamp((cell - this.start) / this.span, 0, 1));
    return { [this.edge]: percent(a), [this.extent]: percent(b - a), ...(a === b && { display: "none" }) };
  }

  moveTo(start, span = this.span) {
    this.span = clamp(Math.ceil(span), this.leastSpan, this.cells);
    this.start = clamp(Math.round(start), 0, this.cells - this.span);
  }

  centre(cell, span) {
    this.moveTo(cell - span / 2, span);
  }

  reveal(cell) {
    this.moveTo(clamp(this.start, cell - this.span + 1, cell));
  }

  /** The fixed cell keeps its place. */
  zoom(factor, fixed = this.start) {
    const share = (fixed - this.start) / this.span;
    this.moveTo(0, this.span * factor);
    this.moveTo(fixed - share * this.span);
    this.reveal(fixed);
  }

  classMarks(pixels) {
    return (hasClasses ? data.blocks.classes : []).map(({ label, first, size }, index) => {
      const style = this.over(...[first, first + size].map((position) => (position - this.first) / this.cellSize));
      style["--shade"] = label < 0 ? "transparent" : ["#606c7c", "#bec6d0"][index % 2];
      const fits = label >= 0 && (parseFloat(style[this.extent]) / 100) * pixels > 6 + 5 * String(label).length;
      return element("span", { style }, fits ? String(label) : "");
    });
  }

  /** As many as there is room for, in step with the picked vertex. A cell goes by one of its members. */
  nameMarks(pixels, picked) {
    const step = Math.ceil((11 * this.span) / Math.max(pixels, 1)), own = picked ? this.cellOf(picked) : -1;
    const named = new Map();
    for (const vertex of verticesBetween(this.positions(this.start)[0], this.positions(this.start + this.span)[0])) {
      const cell = this.cellOf(vertex);
      if ((cell - Math.max(own, 0)) % step === 0 && (!named.has(cell) || vertex === picked)) named.set(cell, vertex);
    }
    return [...named].map(([cell, vertex]) =>
      element("span", { className: vertex === picked ? "own" : "", style: this.over(cell) }, nameOf(vertex)));
  }
}

class HeatMaps {
  constructor(grid) {
    this.axes = [new Axis(grid.rows, 0, "top", "height"),
                 new Axis(grid.columns, bipartite ? grid.rows.vertices : 0, "left", "width")];
    this.binned = this.axes.some(({ cellSize }) => cellSize > 1);
    for (const layer of ["observed", "unobserved", "probability", "lower", "upper"])
      this[layer] = unpackLayer(grid[layer]);
    if (!this.binned) this.takeDigits([missingLinks, spuriousLinks, ...vertices.flatMap(linksAt)].flat());

    const { scale } = grid;
    const capped = (tick) => (tick === scale.top && tick < 1 ? `≥ ${tick}` : String(tick));
    const keys = keysOf([[`no ${edgeNoun}`, css(scale.colours[0])], [edgeNoun, css(scale.colours[255])]]);
    this.maps = [
      this.binned ? this.add(`Observed share of ${edgeNoun}s`, this.observed, scale, legendOf(scale, capped))
                  : this.add(`Observed ${edgeNoun}s`, this.observed, scale, element("div", { className: "legend" }, keys)),
    ];
    if (this.probability) this.maps.push(this.add("Estimated probability", this.probability, scale, legendOf(scale)));
    if (this.lower) {
      const widths = this.upper.map((upper, i) => upper - this.lower[i]);
      this.maps.push(this.add(`Width of the ${intervalName}`, widths, grid.width_scale, legendOf(grid.width_scale)));
    }

    const longest = vertices.reduce((most, { name }) => Math.max(most, name.length), 0);
    byId("maps").style.setProperty("--names", `${Math.min(8 * longest, 66)}px`);
    byId("zoom-in").onclick = () => this.zoom(0.5);
    byId("zoom-out").onclick = () => this.zoom(2);
    byId("zoom-reset").onclick = () => this.zoom(Infinity);
    new ResizeObserver(() => this.draw()).observe(byId("maps"));
    this.draw();
  }

  add(title, values, scale, legend) {
    const pair = (kind) => ["down", "across"].map((way) => element("div", { className: `${kind} ${way}` }));
    const hatch = scale === data.grid.scale ? [226, 110, 30] : [0, 130, 200];
    const map = { values, scale, hatch, canvas: element("canvas"), strips: pair("strip"), names: pair("names"),
                  guides: element("div") };
    const style = { "aspect-ratio": clamp(this.axes[1].size / this.axes[0].size, 0.5, 2) };
    map.frame = element("div", { className: "map", tabIndex: 0, role: "img", ariaLabel: title, style },
                        map.canvas, ...map.strips, ...map.names, map.guides);
    const lines = `repeating-linear-gradient(135deg, ${css(hatch)} 0 1.5px, white 0 4px)`;
    if (this.unobserved) legend.append(keysOf([["unobserved", lines]]));
    this.listen(map.frame);
    byId("maps").append(element("figure", {}, element("h3", {}, title), map.frame, legend));
    return map;
  }

  // Cells

  /** Where a layer has the cell. Those of an undirected network are the lower triangle. */
  index(a, b) {
    if (data.shape !== "undirected") return a * this.axes[1].cells + b;
    return a < b ? (b * (b + 1)) / 2 + a : (a * (a + 1)) / 2 + b;
  }

  cellOf({ source, target }) {
    return [this.axes[0].cellOf(source), this.axes[1].cellOf(target)];
  }

  /** The tables have more digits than the layers, and a pair must not round in two ways. */
  takeDigits(links) {
    for (const link of links) {
      for (const layer of ["probability", "lower", "upper"].filter((name) => this[name]))
        this[layer][this.index(...this.cellOf(link))] = link[layer];
    }
  }

  /** As lines of text and nodes. */
  describe(cell) {
    const [rows, columns] = this.axes.map((axis, k) => verticesBetween(...axis.positions(cell[k])));
    const [height, width] = this.axes.map((axis, k) => axis.count(cell[k]));
    const diagonal = !bipartite && cell[0] === cell[1], at = this.index(...cell);
    const pairs = diagonal ? (height * (height - 1)) / (directed ? 1 : 2) : height * width;
    if (pairs === 0) return [someOf(rows, 1, 1), "A vertex makes no pair with itself"];
    const mean = this.binned ? "Mean " : "";
    const estimate = [
      ...(this.probability ? [`${mean}${mean ? "p" : "P"}robability ${chance(this.probability[at])}`] : []),
      ...(this.lower ? [`${mean}${intervalName} ${limits(this.lower[at], this.upper[at])}`] : []),
    ];
    const unobserved = Math.round(pairs * (this.unobserved?.[at] ?? 0));
    const edges = Math.round((pairs - unobserved) * this.observed[at]) || 0;
    if (!this.binned)
      return [pairOf(rows[0], columns[0]), unobserved ? "Unobserved" : `${edges ? "An" : "No"} ${edgeNoun}`, ...estimate];
    return [`${counted(edges, edgeNoun)} in ${counted(pairs, "pair")}${unobserved ? `, ${whole(unobserved)} unobserved` : ""}`,
            ...estimate, ["Rows: ", ...someOf(rows, height, 7)], ["Columns: ", ...someOf(columns, width, 7)]];
  }

  // Drawing

  draw() {
    const zoomed = this.axes.some(({ span, cells }) => span < cells);
    byId("maps").classList.toggle("zoomed", zoomed);
    byId("zoom-out").disabled = byId("zoom-reset").disabled = !zoomed;
    byId("zoom-in").disabled = this.axes.every(({ span, leastSpan }) => span <= leastSpan);
    for (const map of this.maps) {
      const pixels = [map.frame.clientHeight, map.frame.clientWidth];
      this.paint(map, pixels);
      this.axes.forEach((axis, k) => {
        map.strips[k].replaceChildren(...axis.classMarks(pixels[k]));
        map.names[k].replaceChildren(...axis.nameMarks(pixels[k], this.picked));
      });
    }
    this.drawGuides();
  }

  /** Where cells outnumber pixels, a pixel shows their mean. Blending their colours would not. */
  paint({ canvas, values, scale, hatch }, pixels) {
    const [height, width] = pixels.map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
    const [rows, columns] = this.axes.map(({ start, span }, k) => {
      const length = [height, width][k];
      return Int32Array.from({ length: length + 1 }, (_, pixel) => start + (pixel * span) / length);
    });
    const meanOf = (layer, y, x) => {
      let sum = 0, count = 0;
      for (let a = rows[y]; a === rows[y] || a < rows[y + 1]; ++a) {
        for (let b = columns[x]; b === columns[x] || b < columns[x + 1]; ++b) {
          const value = layer[this.index(a, b)];
          if (!Number.isNaN(value)) [sum, count] = [sum + value, count + 1];
        }
      }
      return sum / count;
    };
    const image = new ImageData(width, height);
    image.data.fill(255);
    for (let y = 0, byte = 0; y < height; ++y) {
      for (let x = 0; x < width; ++x, byte += 4) {
        const colour = colourOn(scale, meanOf(values, y, x)) ?? noPair;
        const marked = (this.unobserved && ((x + y) / devicePixelRatio) % 5 < 2 && meanOf(this.unobserved, y, x)) || 0;
        for (let c = 0; c < 3; ++c) image.data[byte + c] = colour[c] + marked * (hatch[c] - colour[c]);
      }
    }
    Object.assign(canvas, { width, height }).getContext("2d").putImageData(image, 0, 0);
  }

  drawGuides() {
    const across = (cell, className) => this.axes.map((axis, k) =>
      element("div", { className, style: axis.over(cell?.[k] ?? -1) }));
    const own = this.picked && this.cellOf({ source: this.picked, target: this.picked });
    for (const { guides } of this.maps)
      guides.replaceChildren(...across(own, "guide own"), ...across(this.pointed ?? this.chosen, "guide"));
  }

  // Moving about

  /** Without a cell to keep, the view's first corner stays, where the hubs are. */
  zoom(factor) {
    const pressed = document.activeElement;
    this.axes.forEach((axis, k) => axis.zoom(factor, this.chosen?.[k]));
    this.draw();
    if (pressed.disabled) document.querySelector(".controls :enabled").focus();
  }

  choose(cell, lead = []) {
    this.chosen = cell;
    const lines = [...lead, ...this.describe(cell)];
    byId("chosen").replaceChildren(...lines.flatMap((line) => [line, ". "].flat()));
    this.draw();
  }

  pick(vertex) {
    this.picked = vertex;
    this.draw();
  }

  /** Zooms in on its row, or on its column if it has none. */
  showVertex(vertex) {
    const own = this.axes[0].cellOf(vertex) < 0 ? 1 : 0;
    this.axes.forEach((axis, k) => axis.centre(axis.cellOf(vertex), k === own ? 24 : axis.cells));
    this.choose(this.axes.map((axis, k) => (k === own ? axis.cellOf(vertex) : 0)));
    this.comeIntoView();
  }

  showLink(link) {
    const cell = this.cellOf(link);
    this.axes.forEach((axis, k) => axis.centre(cell[k], 24));
    const own = [...pairOf(link.source, link.target), ` has probability ${chance(link.probability)}, and lies in this cell`];
    this.choose(cell, this.binned ? [own] : []);
    this.comeIntoView();
  }

  comeIntoView() {
    const { frame } = this.maps[Math.min(1, this.maps.length - 1)];
    frame.focus({ preventScroll: true });
    frame.scrollIntoView({ block: "center" });
  }

  point(frame, cell) {
    this.pointed = cell;
    this.drawGuides();
    if (!cell) return tip.hide();
    const box = frame.getBoundingClientRect();
    const [down, across] = this.axes.map(({ start, span }, k) => (cell[k] - start + 0.5) / span);
    tip.show(box.left + across * box.width, box.top + down * box.height, this.describe(cell));
  }

  listen(frame) {
    let grip = null, dragged = false;
    onPointing(frame, (event) => {
      const box = frame.getBoundingClientRect();
      const offsets = [(event.clientY - box.top) / box.height, (event.clientX - box.left) / box.width]
        .map((share, k) => clamp(share, 0, 0.9999) * this.axes[k].span);
      const place = () => this.axes.map(({ start }, k) => start + offsets[k]);
      if (event.type === "pointerdown") {
        [grip, dragged] = [place(), false];
      } else if (!event.buttons) {
        grip = null;
      } else if (grip) {
        dragged ||= place().some((at, k) => Math.abs(at - grip[k]) > this.axes[k].span / 60);
        this.axes.forEach((axis, k) => axis.moveTo(grip[k] - offsets[k]));
        this.draw();
      }
      this.point(frame, place().map(Math.floor));
    }, () => this.point(frame, null));
    frame.onclick = () => dragged || !grip || this.choose(grip.map(Math.floor));
    frame.ondblclick = () => this.zoom(0.5);
    frame.onblur = () => frame.matches(":hover") || this.point(frame, null);
    frame.onkeydown = (event) => {
      const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
      const factor = { "+": 0.5, "=": 0.5, "-": 2 }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey || !(step || factor)) return;
      event.preventDefault();
      if (factor) this.zoom(factor);
      else this.step(step, event.shiftKey);
      this.point(frame, this.chosen);
    };
  }

  /** The view follows the chosen cell. A `far` step is half of it. */
  step(direction, far) {
    this.choose(this.axes.map((axis, k) => {
      const from = this.chosen?.[k] ?? axis.start;
      const cell = clamp(from + direction[k] * (far ? Math.ceil(axis.span / 2) : 1), 0, axis.cells - 1);
      if (far) axis.moveTo(axis.start + cell - from);
      axis.reveal(cell);
      return cell;
    }));
  }
}

const maps = new HeatMaps(data.grid);
