# The heat map of a fit.

legends <- c(
  probability = "edge probability",
  lower = "lower limit of the probability",
  upper = "upper limit of the probability",
  width = "width of the interval",
  observed = "share of observed pairs that are edges"
)

axis_titles <- list(
  undirected = c("", "vertices, ordered by class"),
  directed = c("from", "to"),
  bipartite = c("first side", "second side")
)

plot.edgeprob <- function(x, what = c("probability", "lower", "upper", "width", "observed"),
                          col = grDevices::hcl.colors(256, "viridis"), zlim = NULL, ...) {
  what <- match.arg(what)
  if (!what %in% c("probability", "observed")) require_intervals(x)
  picture <- .Call(C_picture, handle_of(x), 800, recipe_of(x)$run)
  values <- if (what == "width") picture$upper - picture$lower else picture[[what]]
  shown <- matrix(values, picture$cells[1], byrow = TRUE)
  if (is.null(zlim)) zlim <- c(0, if (any(shown > 0, na.rm = TRUE)) max(shown, na.rm = TRUE) else 1)
  sides <- picture$sides
  ends <- picture$cells * picture$cell_size
  firsts <- c(0, length(picture$order) - sides[2])

  before <- graphics::par(mar = c(5, 5, 3, 7), pty = if (sides[1] == sides[2]) "s" else "m")
  on.exit(graphics::par(before))
  graphics::plot.new()
  graphics::plot.window(c(0, sides[2]), c(sides[1], 0), xaxs = "i", yaxs = "i")
  colours <- col[findInterval(shown, seq(zlim[1], zlim[2], length.out = length(col) + 1), all.inside = TRUE)]
  cells <- grDevices::as.raster(matrix(colours, picture$cells[1]))
  graphics::rasterImage(cells, 0, ends[1], ends[2], 0, interpolate = FALSE)
  graphics::abline(h = picture$class_starts, v = picture$class_starts - firsts[2], col = "white", lwd = 0.5)
  graphics::box()
  graphics::title(...)
  for (k in 1:2) {
    edge <- 3 - k
    if (sides[k] > 40) {
      graphics::axis(edge)
    } else {
      at <- seq_len(sides[k])
      labels <- vertex_labels(x$vertices[picture$order[firsts[k] + at]])
      graphics::axis(edge, at - 0.5, labels, las = 2, cex.axis = 0.6, tick = FALSE, gap.axis = -1)
    }
    graphics::mtext(axis_titles[[graph_of(x)$shape]][k], edge, line = 3.8)
  }
  draw_legend(col, zlim, sides, legends[[what]])
  invisible(list(order = x$vertices[picture$order], values = shown))
}

draw_legend <- function(col, zlim, sides, label) {
  right <- sides[2]
  line <- graphics::xinch(graphics::par("csi"))
  graphics::rasterImage(grDevices::as.raster(rev(col)), right + line, sides[1], right + 2 * line, 0, xpd = NA)
  ticks <- pretty(zlim)
  ticks <- ticks[ticks >= zlim[1] & ticks <= zlim[2]]
  heights <- sides[1] * (zlim[2] - ticks) / diff(zlim)
  graphics::axis(4, heights, ticks, pos = right + 2 * line, las = 1, lwd = 0, lwd.ticks = 1)
  graphics::mtext(label, side = 4, line = 5.5)
}
