"use strict";

// Curves, points and error bars, on uPlot.

const chartColours = ["#17698a", "#d9662b", "#3f9457", "#a8449a", "#c49a12", "#58a9dc", "#c23b4e", "#5a6575",
                      "#6a5acd", "#8a5a2b", "#18b3a0", "#1c2430"];
const chartFont = getComputedStyle(document.body).fontFamily;

/** The least and greatest of some values, with room around them. */
function paddedRange(values, log) {
  const places = values.map(log ? Math.log : Number);
  const least = Math.min(...places), most = Math.max(...places);
  const room = 0.06 * (most - least) || (log ? 0.5 : 0.1 * Math.abs(most) || 1);
  return [least - room, most + room].map(log ? Math.exp : Number);
}

/** Round values inside a logarithmic range: the finest family that is not crowded. */
function logTicks([least, most]) {
  const families = [[1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9], [1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]];
  let ticks;
  for (const digits of families) {
    ticks = [];
    for (let power = Math.floor(Math.log10(least)); 10 ** power <= most; ++power)
      ticks.push(...digits.map((digit) => Number(`${digit}e${power}`)).filter((v) => v >= least && v <= most));
    if (ticks.length <= 8) break;
  }
  return ticks;
}

/** With as many decimals each as the step between them needs. */
function evenLabels(ticks) {
  const decimalsOf = (tick) => tick.toFixed(12).replace(/0+$/, "").split(".")[1].length;
  const decimals = Math.max(...ticks.map(decimalsOf));
  return ticks.map((tick) => tick.toFixed(decimals));
}

/** An axis is {label, log, root, range, ticks, format}, all but the first optional. */
function scaleAndAxis({ label, log, root, range, ticks, format }, values) {
  range ??= paddedRange(values, log);
  if (log) ticks ??= logTicks(range);
  const scale = { time: false, range: () => range };
  // uPlot's own logarithmic scale would insist on its own ticks.
  if (log) Object.assign(scale, { distr: 100, fwd: Math.log, bwd: Math.exp });
  if (root > 1) Object.assign(scale, { distr: 100, fwd: (v) => v ** (1 / root), bwd: (v) => v ** root });
  const axis = {
    label,
    stroke: "#5a6575",
    font: `12px ${chartFont}`,
    labelFont: `13px ${chartFont}`,
    labelSize: 22,
    grid: { stroke: "#edf0f3", width: 1 },
    ticks: { show: false },
    filter: (_, splits) => splits,
    values: (_, splits) => (ticks ? splits.map(format ?? String) : evenLabels(splits)),
    ...(ticks && { splits: () => ticks }),
  };
  return [scale, axis];
}

function drawErrorBars(plot, curves) {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.lineWidth = 1.5 * devicePixelRatio;
  ctx.globalAlpha = 0.45;
  curves.forEach(({ points, colour }) => {
    ctx.strokeStyle = colour;
    ctx.beginPath();
    for (const { x, low, high } of points.filter((point) => point.high > point.low)) {
      const at = (y) => Math.min(plot.valToPos(Math.max(y, plot.scales.y.min), "y", true), bbox.top + bbox.height);
      ctx.moveTo(plot.valToPos(x, "x", true), at(low));
      ctx.lineTo(plot.valToPos(x, "x", true), at(high));
    }
    ctx.stroke();
  });
  ctx.restore();
}

function describeNearest(plot, points, event) {
  const box = plot.over.getBoundingClientRect();
  const place = (point) => [box.left + plot.valToPos(point.x, "x"), box.top + plot.valToPos(point.y, "y")];
  const distance = (point) => Math.hypot(place(point)[0] - event.clientX, place(point)[1] - event.clientY);
  const nearest = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
  if (distance(nearest) < 48) tip.show(...place(nearest), nearest.about);
  else tip.hide();
}

/**
 * A curve is {points, colour, line, dash, dot, hollow}, with `dot` the diameter of its points. A point is
 * {x, y, low, high, about}, with `about` the lines of its tooltip.
 */
function drawChart(container, { x, y, curves, height = 300 }) {
  const points = curves.flatMap((curve) => curve.points);
  const xs = [...new Set(points.map((point) => point.x))].sort((a, b) => a - b);
  const ys = points.flatMap((p) => [p.y, p.low, p.high]).filter((v) => Number.isFinite(v) && (v > 0 || !y.log));
  const [xScale, xAxis] = scaleAndAxis(x, xs), [yScale, yAxis] = scaleAndAxis(y, ys);
  const longest = (labels) => Math.max(0, ...(labels ?? []).map((label) => label.length));
  const crowded = (plot, labels) => labels && 7 * longest(labels) * labels.length > plot.width - 90;
  xAxis.rotate = (plot, labels) => (x.slanting && crowded(plot, labels) ? 50 : 0);
  xAxis.size = (plot, labels) => (x.slanting && crowded(plot, labels) ? 20 + 5.5 * longest(labels) : 26);
  yAxis.size = (_, labels) => 16 + 7 * longest(labels);

  const series = ({ colour, line = true, dash, dot = 6, hollow }) => ({
    stroke: colour,
    width: 1.75,
    dash: dash?.map((length) => length * devicePixelRatio),
    spanGaps: true,
    points: { show: dot > 0, size: dot, width: 1.5, fill: hollow ? "white" : colour },
    ...(!line && { paths: () => null }),
  });
  const column = (curve) => xs.map((at) => curve.points.find((point) => point.x === at)?.y ?? null);
  let width = container.clientWidth;
  const plot = new uPlot({
    width,
    height,
    padding: [10, 18, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: xScale, y: yScale },
    axes: [xAxis, yAxis],
    series: [{}, ...curves.map(series)],
    hooks: { drawAxes: [(drawn) => drawErrorBars(drawn, curves)] },
  }, [xs, ...curves.map(column)], container);

  plot.root.setAttribute("role", "img");
  plot.root.setAttribute("aria-label", `${y.label} against ${x.label}`);
  onPointing(plot.over, (event) => describeNearest(plot, points.filter((point) => point.about), event));
  new ResizeObserver(() => plot.setSize({ width: (width = container.clientWidth), height })).observe(container);
  addEventListener("beforeprint", () => plot.setSize({ width: paperWidth, height }));
  addEventListener("afterprint", () => plot.setSize({ width, height }));
}
