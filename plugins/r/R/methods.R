# The usual methods of a fit. Only plot() needs the library's own object.

about <- function(fit) from_json(recipe_of(fit)$summary)

# An index of some positions into a fit's values, with NA for a pair that it does not hold.
pair_index <- function(fit, ends) {
  graph <- graph_of(fit)
  if (is.null(fit$pairs)) return(as_matrix_index(graph, ends))
  ordered <- about(fit)$one_sided || graph$shape == "directed"
  match(pair_keys(graph, ends, ordered), pair_keys(graph, fit$pairs, ordered))
}

at_other_level <- function(fit, level) !is.null(level) && !identical(level, about(fit)$level)

# Some of a fit's quantities as columns, for some pairs. It is made again for those if it does not hold them.
values_of <- function(fit, pairs, quantities, level = NULL) {
  ends <- pair_positions(graph_of(fit), pairs)
  index <- pair_index(fit, ends)
  if (anyNA(index) || at_other_level(fit, level)) {
    attr(fit, "recipe")$selection <- list(kind = "listed", sources = ends[, 1], targets = ends[, 2])
    fit <- refit(fit, level = level %or% about(fit)$level)
    index <- seq_len(nrow(ends))
  }
  do.call(cbind, lapply(quantities, function(name) fit[[name]][index]))
}

require_intervals <- function(fit) if (is.null(fit$lower)) fail("this fit has no intervals")

heading <- function(fit) {
  graph <- graph_of(fit)
  summary <- about(fit)
  size <- if (!is.null(summary$tuning)) paste(", h =", summary$tuning$neighbors)
  intervals <- if (is.null(fit$lower)) "none" else sprintf("%g%% %s", 100 * summary$level, summary$interval)
  vertices <- if (graph$first_side) paste(lengths(sides_of(graph)), collapse = " x ") else length(fit$vertices)
  c(
    sprintf(
      "Edge probabilities of %s pairs of %s vertices, with %d %s%s",
      if (is.null(fit$pairs)) "all" else nrow(fit$pairs), vertices, length(graph$later),
      if (graph$shape == "directed") "arcs" else "edges",
      if (nrow(graph$unobserved)) sprintf(" and %d unobserved pairs", nrow(graph$unobserved)) else ""
    ),
    if (nzchar(graph$folded)) paste("Folding:  ", graph$folded),
    paste0("Method:    ", summary$method, size),
    paste("Intervals:", intervals)
  )
}

print.edgeprob <- function(x, ...) {
  writeLines(heading(x))
  invisible(x)
}

summary.edgeprob <- function(object, ...) {
  table <- as.data.frame(object)
  quantiles <- rbind(
    "edges" = stats::quantile(table$probability[which(table$observed)]),
    "other pairs" = stats::quantile(table$probability[which(!table$observed)]),
    "unobserved pairs" = if (anyNA(table$observed)) stats::quantile(table$probability[is.na(table$observed)]),
    "interval width" = if (!is.null(object$lower)) stats::quantile(table$upper - table$lower)
  )
  fields <- c(about(object), list(quantiles = quantiles))
  structure(fields, heading = heading(object), class = "summary.edgeprob")
}

print.summary.edgeprob <- function(x, digits = 3, ...) {
  writeLines(c(attr(x, "heading"), "", "Quantiles of the probabilities:"))
  print(x$quantiles[!is.na(x$quantiles[, 1]), , drop = FALSE], digits = digits)
  scores <- x$held_out[c("squared_error", "log_loss", "auc", "average_precision")]
  parts <- list("Weights of the predictors:" = x$weights, "Scores on held-out pairs:" = scores)
  for (title in names(parts)[lengths(parts) > 0]) {
    writeLines(c("", title))
    print(unlist(parts[[title]]), digits = digits)
  }
  invisible(x)
}

fitted.edgeprob <- function(object, ...) object$probability

confint.edgeprob <- function(object, parm, level = NULL, ...) {
  require_intervals(object)
  if (!missing(parm)) return(values_of(object, parm, c(lower = "lower", upper = "upper"), level))
  if (at_other_level(object, level)) object <- refit(object, level = level)
  if (!is.null(object$pairs)) return(cbind(lower = object$lower, upper = object$upper))
  labels <- list(rownames(object$lower), colnames(object$lower), c("lower", "upper"))
  array(c(object$lower, object$upper), c(dim(object$lower), 2), labels)
}

predict.edgeprob <- function(object, newdata, interval = c("none", "confidence"), level = NULL, ...) {
  interval <- match.arg(interval)
  if (missing(newdata)) {
    if (interval == "none") return(fitted(object))
    newdata <- as.data.frame(object)
  }
  if (interval == "none") return(values_of(object, newdata, "probability")[, 1])
  require_intervals(object)
  values_of(object, newdata, c(fit = "probability", lwr = "lower", upr = "upper"), level)
}

as.data.frame.edgeprob <- function(x, row.names = NULL, optional = FALSE, ...) {
  graph <- graph_of(x)
  ends <- x$pairs %or% all_positions(graph, about(x)$one_sided)
  values <- unclass(x)[setdiff(names(x), c("vertices", "pairs"))]
  if (is.null(x$pairs)) values <- lapply(values, `[`, as_matrix_index(graph, ends))
  keys <- pair_keys(graph, ends)
  observed <- keys %in% pair_keys(graph, edge_positions(graph))
  if (nrow(graph$unobserved)) observed[keys %in% pair_keys(graph, graph$unobserved)] <- NA
  data.frame(
    source = x$vertices[ends[, 1]], target = x$vertices[ends[, 2]], observed = observed, values,
    row.names = row.names
  )
}
