# Fitting, and ranking links.

edgeprob <- function(x, method = NULL, level = 0.95, pairs = "all", symmetrize = FALSE, ...) {
  options <- sorted_options(method = method, level = level, symmetrize = symmetrize, ...)
  on.exit(clear_progress(options))
  graph <- as_graph(x, options)
  if (identical(pairs, "all") || identical(pairs, "edges")) {
    selection <- list(kind = pairs)
  } else {
    ends <- pair_positions(graph, pairs)
    selection <- list(kind = "listed", sources = ends[, 1], targets = ends[, 2])
  }
  new_fit(graph, selection, options)
}

new_fit <- function(graph, selection, options) {
  labels <- vertex_labels(graph$vertices)
  dimnames <- lapply(unname(sides_of(graph)), function(side) {
    if (!identical(graph$vertices[side], seq_along(side))) labels[side]
  })
  if (!any(lengths(dimnames))) dimnames <- NULL
  job <- as_json(options$job)
  fit <- .Call(C_estimate, graph$handle, job, selection, listed_labels(graph), dimnames, options$run)
  if (fit$ignored_directions) {
    warning(
      "the method \"", options$job$method, "\" has no directed form, so directions were ignored; ",
      "leave method out to keep them, or pass symmetrize = TRUE",
      call. = FALSE
    )
    graph <- c(.Call(C_symmetrized, graph$handle), graph["vertices"])
  }
  graph$handle <- NULL
  recipe <- list(
    graph = graph, selection = selection, job = options$job, run = run_options(options$run$threads),
    summary = fit$summary, cache = list2env(fit["handle"], parent = emptyenv())
  )
  pairs <- if (selection$kind != "all") fit$pairs
  fields <- c(fit$values, list(vertices = graph$vertices, pairs = pairs))
  structure(fields, recipe = recipe, class = "edgeprob")
}

recipe_of <- function(fit) attr(fit, "recipe")

# A fit that was saved by version 0.1 names no shape, since it could have only one.
graph_of <- function(fit) {
  graph <- recipe_of(fit)$graph
  if (!is.null(graph$shape)) return(graph)
  c(graph, list(shape = "undirected", first_side = 0L, unobserved = matrix(0L, 0, 2)))
}

# The same fit, but for the options given.
refit <- function(fit, ...) {
  recipe <- recipe_of(fit)
  recipe$job[c("method", ...names())] <- list(about(fit)$method, ...)
  graph <- graph_of(fit)
  graph$handle <- .Call(
    C_from_saved, graph$shape, length(graph$vertices), graph$first_side, edge_positions(graph), graph$unobserved,
    as.list(graph$features)
  )
  new_fit(graph, recipe$selection, recipe)
}

# The library's own object. Saving a fit keeps its numbers but not that, so it is then made again.
handle_of <- function(fit) {
  cache <- recipe_of(fit)$cache
  if (!.Call(C_is_live, cache$handle)) cache$handle <- handle_of(refit(fit))
  cache$handle
}

missing_links <- function(x, k = 20, vertex = NULL, ..., column = NULL) {
  ranked_links(x, FALSE, k, vertex, column, ...)
}

spurious_links <- function(x, k = 20, vertex = NULL, ..., column = NULL) {
  ranked_links(x, TRUE, k, vertex, column, ...)
}

ranked_links <- function(.x, .spurious, .k, .vertex, .column, ...) {
  k <- min(whole_number(.k, "k"), 2^32)
  if (length(.vertex) + length(.column) > 1) fail("vertex must be one vertex, or else column")
  options <- sorted_options(...)
  on.exit(clear_progress(options))
  fitted <- inherits(.x, "edgeprob")
  if (fitted && length(c(options$graph, options$features, options$job))) fail("a fit's options were settled when it was made")
  graph <- if (fitted) graph_of(.x) else as_graph(.x, options)
  vertex <- if (length(.vertex)) vertex_positions(graph, .vertex)
  if (length(.column)) vertex <- vertex_positions(graph, .column, sides_of(graph)["columns"], "column")
  ranked <- list(kind = "ranked", missing = k * !.spurious, spurious = k * .spurious, vertex = vertex)
  fit <- if (fitted) .x else new_fit(graph, ranked, options)
  run <- if (is.null(options$run$threads)) recipe_of(fit)$run else options$run
  found <- .Call(C_links, handle_of(fit), .spurious, k, vertex, run)
  data.frame(
    source = graph$vertices[found[1, ]], target = graph$vertices[found[2, ]],
    probability = found[3, ], lower = found[4, ], upper = found[5, ]
  )
}
