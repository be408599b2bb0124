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
  dimnames <- if (!identical(graph$vertices, seq_along(labels))) list(labels, labels)
  fit <- .Call(C_estimate, graph$handle, as_json(options$job), selection, labels, dimnames, options$run)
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

# The same fit, but for the options given.
refit <- function(fit, ...) {
  recipe <- recipe_of(fit)
  recipe$job[...names()] <- list(...)
  ends <- edge_positions(recipe$graph)
  graph <- from_entries(fit$vertices, "edges", ends[, 1], ends[, 2], NULL, recipe["run"])
  new_fit(graph, recipe$selection, recipe)
}

# The library's own object. Saving a fit keeps its numbers but not that, so it is then made again.
handle_of <- function(fit) {
  cache <- recipe_of(fit)$cache
  if (!.Call(C_is_live, cache$handle)) cache$handle <- handle_of(refit(fit))
  cache$handle
}

missing_links <- function(x, k = 20, vertex = NULL, ...) ranked_links(x, FALSE, k, vertex, ...)

spurious_links <- function(x, k = 20, vertex = NULL, ...) ranked_links(x, TRUE, k, vertex, ...)

ranked_links <- function(.x, .spurious, .k, .vertex, ...) {
  k <- min(whole_number(.k, "k"), 2^32)
  if (length(.vertex) > 1) fail("vertex must be one vertex")
  options <- sorted_options(...)
  on.exit(clear_progress(options))
  fitted <- inherits(.x, "edgeprob")
  if (fitted && length(c(options$graph, options$job))) fail("a fit's options were settled when it was made")
  graph <- if (fitted) recipe_of(.x)$graph else as_graph(.x, options)
  vertex <- if (length(.vertex)) vertex_positions(graph, .vertex)
  ranked <- list(kind = "ranked", missing = k * !.spurious, spurious = k * .spurious, vertex = vertex)
  fit <- if (fitted) .x else new_fit(graph, ranked, options)
  run <- if (is.null(options$run$threads)) recipe_of(fit)$run else options$run
  found <- .Call(C_links, handle_of(fit), .spurious, k, vertex, run)
  data.frame(
    source = graph$vertices[found[1, ]], target = graph$vertices[found[2, ]],
    probability = found[3, ], lower = found[4, ], upper = found[5, ]
  )
}
