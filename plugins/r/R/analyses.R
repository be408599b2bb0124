# Tuning, comparison, block models, theta, tau and simulation. Each result prints as the command's does.

new_result <- function(fields, text) structure(fields, text = text, class = "edgeprob_result")

print.edgeprob_result <- function(x, ...) {
  cat(attr(x, "text"))
  invisible(x)
}

# `tidy` turns the command's JSON into R's terms, given the vertices' names.
analyse <- function(subcommand, x, options, tidy = function(fields, names) fields) {
  on.exit(clear_progress(options))
  if (subcommand != "compare" && length(options$features)) fail(subcommand, " reads no features of vertices")
  graph <- as_graph(x, options)
  names <- listed_labels(graph)
  result <- .Call(C_analyse, subcommand, graph$handle, names, as_json(options$job), options$run)
  if (subcommand %in% c("theta", "tau") && graph$shape == "directed") {
    warning(subcommand, " has no directed form, so directions were ignored", call. = FALSE)
  }
  new_result(tidy(from_json(result$json), names), result$text)
}

# R counts classes from 1.
class_labels <- function(labels, names) {
  stats::setNames(vapply(labels, function(label) if (is.null(label)) NA_integer_ else label + 1L, 0L), names)
}

edgeprob_tune <- function(x, ...) {
  analyse("tune", x, sorted_options(...), function(fields, names) {
    sizes <- unlist(fields$vertex_neighbors)
    if (length(sizes)) fields$vertex_neighbors <- stats::setNames(sizes, names)
    fields
  })
}

edgeprob_compare <- function(x, ...) analyse("compare", x, sorted_options(...))

edgeprob_blocks <- function(x, classes = NULL, ...) {
  fit <- analyse("blocks", x, sorted_options(classes = classes, ...), function(fields, names) {
    fields$labels <- class_labels(fields$labels, names)
    rows <- lapply(fields$memberships, function(row) if (is.null(row)) numeric(fields$classes) else row)
    fields$memberships <- matrix(unlist(rows), length(names), byrow = TRUE, dimnames = list(names, NULL))
    c(fields[names(fields) != "blocks"], fields$blocks)
  })
  class(fit) <- c("edgeprob_blocks", class(fit))
  fit
}

# The command's tables count classes from 0, so only its heading and its remarks are shown.
print.edgeprob_blocks <- function(x, digits = 3, ...) {
  paragraphs <- strsplit(attr(x, "text"), "\n\n", fixed = TRUE)[[1]]
  cat(paragraphs[1], "\n\nSizes, and edge probabilities between the classes:\n", sep = "")
  classes <- seq_len(x$classes)
  table <- matrix(c(x$sizes, x$probability), x$classes, dimnames = list(classes, c("size", classes)))
  print(table, digits = digits)
  cat("\n", paragraphs[length(paragraphs)], sep = "")
  invisible(x)
}

edgeprob_theta <- function(x, a0 = NULL, ...) {
  analyse("theta", x, sorted_options(a0 = a0, ...), function(fields, names) {
    fields$labels <- class_labels(fields$labels, names)
    fields
  })
}

edgeprob_tau <- function(x, ...) analyse("tau", x, sorted_options(...))

edgeprob_simulate <- function(model, n = 200, ...) {
  options <- sorted_options(model = model, n = n, ...)
  on.exit(clear_progress(options))
  sample <- .Call(C_simulate, as_json(c(options$job, options$graph, options$features)), options$run)
  graph <- c(sample$graph, list(vertices = seq_len(n)))
  size <- lengths(sides_of(graph))
  cells <- function(ends) {
    if (graph$shape == "undirected") rbind(ends, ends[, 2:1]) else as_matrix_index(graph, ends)
  }
  adjacency <- matrix(0L, size[1], size[2])
  adjacency[cells(edge_positions(graph))] <- 1L
  adjacency[cells(graph$unobserved)] <- NA
  list(adjacency = adjacency, truth = matrix(sample$truth, size[1], byrow = TRUE), positions = sample$positions)
}

edgeprob_study <- function(study, ...) {
  options <- sorted_options(...)
  on.exit(clear_progress(options))
  result <- .Call(C_study, study, as_json(c(options$job, options$graph, options$features)), options$run)
  new_result(from_json(result$json), result$text)
}
