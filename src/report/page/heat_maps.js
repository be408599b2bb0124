"use strict";

// The ordered matrices, which share one view and one pointed cell.

/** A layer is the lower triangle of a symmetric matrix by rows, as 16-bit square roots. */
function unpackLayer(base64) {
  const bytes = atob(base64);
  const values = new Float32Array(bytes.length / 2);
  for (let i = 0; i < values.length; ++i)
    values[i] = ((bytes.charCodeAt(2 * i) + 256 * bytes.charCodeAt(2 * i + 1)) / 65535) ** 2;
  return values;
}

const triangleIndex = (a, b) => (a < b ? (b * (b + 1)) / 2 + a : (a * (a + 1)) / 2 + b);

class HeatMaps {
  constructor({ grid, names, blocks }, intervalName) {
    Object.assign(this, { names, intervalName, classes: blocks.classes });
    this.cells = grid.cells;
    this.cellSize = grid.cell_size;
    for (const layer of ["observed", "probability", "lower", "upper"])
      this[layer] = grid[layer] && unpackLayer(grid[layer]);
    this.view = { row: 0, column: 0, span: this.cells };
    this.pointed = null;

    const scale = grid.probability_scale;
    const capped = (tick) => (tick === scale.top && tick < 1 ? `≥ ${tick}` : String(tick));
    const keys = keysOf([["no edge", css(scale.colours[0])], ["edge", css(scale.colours[255])]]);
    this.maps = [
      this.cellSize === 1
        ? this.add("Observed edges", this.observed, scale, element("div", { className: "legend" }, keys))
        : this.add("Observed share of edges", this.observed, scale, legendOf(scale, capped)),
      this.add("Estimated probability", this.probability, scale, legendOf(scale)),
    ];
    if (this.lower) {
      const widths = this.upper.map((upper, i) => upper - this.lower[i]);
      this.maps.push(this.add(`Width of the ${intervalName}`, widths, grid.width_scale, legendOf(grid.width_scale)));
    }

    byId("zoom-in").onclick = () => this.zoom(0.5);
    byId("zoom-out").onclick = () => this.zoom(2);
    byId("zoom-reset").onclick = () => this.zoom(Infinity);
    new ResizeObserver(() => this.draw()).observe(byId("maps"));
    this.draw();
  }

  add(title, values, scale, legend) {
    const part = (className) => element("div", { className });
    const map = {
      values,
      scale,
      canvas: element("canvas"),
      across: part("strip across"),
      down: part("strip down"),
      guides: [part("guide"), part("guide")],
    };
    map.frame = element("div", { className: "map", tabIndex: 0, role: "img", ariaLabel: title },
                        map.canvas, map.across, map.down, ...map.guides);
    this.listen(map.frame);
    byId("maps").append(element("figure", {}, element("h3", {}, title), map.frame, legend));
    return map;
  }

  // Cells

  /** The first position of a row or column, and the one after its last. */
  positions(cell) {
    return [cell * this.cellSize, Math.min((cell + 1) * this.cellSize, this.names.length)];
  }

  pairCount(row, column) {
    const [a, b] = [row, column].map((cell) => this.positions(cell)[1] - this.positions(cell)[0]);
    return row === column ? (a * (a - 1)) / 2 : a * b;
  }

  describe({ row, column }) {
    const members = (cell) => {
      const names = this.names.slice(...this.positions(cell));
      return names.length > 8 ? `${names.slice(0, 7).join(", ")} and ${names.length - 7} more` : names.join(", ");
    };
    const pairs = this.pairCount(row, column), at = triangleIndex(row, column);
    if (pairs === 0) return [members(row), "A vertex makes no pair with itself"];
    const estimate = chance(this.probability[at]);
    const interval = this.lower ? [`${this.intervalName} ${limits(this.lower[at], this.upper[at])}`] : [];
    if (this.cellSize === 1) {
      return [`${members(row)} – ${members(column)}`, this.observed[at] ? "An edge" : "No edge",
              `Probability ${estimate}`, ...interval];
    }
    return [`${counted(Math.round(pairs * this.observed[at]), "edge")} in ${counted(pairs, "pair")}`,
            `Mean probability ${estimate}`, ...interval.map((line) => `Mean ${line}`),
            `Rows: ${members(row)}`, `Columns: ${members(column)}`];
  }

  // Drawing

  draw() {
    const zoomed = this.view.span < this.cells;
    byId("maps").classList.toggle("zoomed", zoomed);
    byId("zoom-out").disabled = byId("zoom-reset").disabled = !zoomed;
    byId("zoom-in").disabled = this.view.span <= HeatMaps.leastSpan;
    for (const map of this.maps) {
      this.paint(map);
      map.across.replaceChildren(...this.classMarks(map, this.view.column, "left", "width"));
      map.down.replaceChildren(...this.classMarks(map, this.view.row, "top", "height"));
    }
    this.drawGuides();
  }

  /** Where cells outnumber pixels, a pixel shows their mean. Blending their colours would not. */
  paint({ canvas, frame, values, scale }) {
    const { row, column, span } = this.view;
    const side = Math.max(1, Math.min(span, Math.round(frame.clientWidth * devicePixelRatio)));
    const starts = Int32Array.from({ length: side + 1 }, (_, pixel) => Math.floor((pixel * span) / side));
    const image = new ImageData(side, side);
    image.data.fill(255);
    for (let y = 0, byte = 0; y < side; ++y) {
      for (let x = 0; x < side; ++x, byte += 4) {
        let sum = 0, count = 0;
        for (let a = row + starts[y]; a < row + starts[y + 1]; ++a) {
          for (let b = column + starts[x]; b < column + starts[x + 1]; ++b) {
            if (a === b && this.pairCount(a, b) === 0) continue;
            sum += values[triangleIndex(a, b)];
            ++count;
          }
        }
        const colour = count ? colourOn(scale, sum / count) : noPair;
        for (let channel = 0; channel < 3; ++channel) image.data[byte + channel] = colour[channel];
      }
    }
    canvas.width = canvas.height = side;
    canvas.style.imageRendering = 2 * side <= frame.clientWidth * devicePixelRatio ? "pixelated" : "auto";
    canvas.getContext("2d").putImageData(image, 0, 0);
  }

  classMarks({ frame }, firstCell, start, extent) {
    const share = (position) => clamp((position / this.cellSize - firstCell) / this.view.span, 0, 1);
    if (this.classes.length < 2) return [];
    return this.classes.map(({ label, first, size }, index) => {
      const length = share(first + size) - share(first);
      const shade = label < 0 ? "transparent" : ["#606c7c", "#bec6d0"][index % 2];
      const fits = label >= 0 && length * frame.clientWidth > 6 + 5 * String(label).length;
      const style = { [start]: percent(share(first)), [extent]: percent(length), "--shade": shade };
      return element("span", { style }, fits ? String(label) : "");
    });
  }

  drawGuides() {
    const { view, pointed } = this;
    for (const { guides } of this.maps) {
      [["row", "top", "height", "width"], ["column", "left", "width", "height"]].forEach(
        ([axis, start, thickness, length], i) => {
          const share = pointed ? (pointed[axis] - view[axis]) / view.span : -1;
          guides[i].hidden = share < 0 || share >= 1;
          Object.assign(guides[i].style,
                        { [start]: percent(share), [thickness]: percent(1 / view.span), [length]: "100%" });
        });
    }
  }

  // Moving about

  static leastSpan = 12;

  moveTo(row, column, span = this.view.span) {
    const inside = (cell) => clamp(Math.round(cell), 0, this.cells - span);
    this.view = { row: inside(row), column: inside(column), span };
    this.draw();
  }

  /** The pointed cell keeps its place. Without one, the view's first corner does, where the hubs are. */
  zoom(factor) {
    const { row, column, span } = this.view;
    const next = Math.min(Math.max(Math.ceil(span * factor), HeatMaps.leastSpan), this.cells);
    const fixed = this.pointed ?? this.view;
    const shift = 1 - next / span;
    this.moveTo(row + shift * (fixed.row - row), column + shift * (fixed.column - column), next);
  }

  point(frame, cell) {
    this.pointed = cell;
    this.drawGuides();
    if (!cell) return tip.hide();
    const box = frame.getBoundingClientRect();
    const offset = (axis) => (box.width * (cell[axis] - this.view[axis] + 0.5)) / this.view.span;
    tip.show(box.left + offset("column"), box.top + offset("row"), this.describe(cell));
  }

  listen(frame) {
    const offsetsOf = (event) => {
      const box = frame.getBoundingClientRect();
      const cellsIn = (pixels) => (pixels / box.width) * this.view.span;
      return [cellsIn(event.clientY - box.top), cellsIn(event.clientX - box.left)];
    };
    const cellAt = (down, across) => {
      const inView = (offset) => clamp(Math.floor(offset), 0, this.view.span - 1);
      return { row: this.view.row + inView(down), column: this.view.column + inView(across) };
    };

    let grip = null;
    onPointing(frame, (event) => {
      const [down, across] = offsetsOf(event);
      if (event.type === "pointerdown") grip = [this.view.row + down, this.view.column + across];
      else if (!event.buttons) grip = null;
      else if (grip && this.view.span < this.cells) this.moveTo(grip[0] - down, grip[1] - across);
      this.point(frame, cellAt(down, across));
    }, () => this.point(frame, null));
    frame.ondblclick = () => this.zoom(0.5);
    frame.onblur = () => frame.matches(":hover") || tip.hide();
    frame.onkeydown = (event) => {
      const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
      if (!step) return;
      event.preventDefault();
      const { row, column } = this.pointed ?? this.view;
      this.point(frame, cellAt(row - this.view.row + step[0], column - this.view.column + step[1]));
    };
  }
}
