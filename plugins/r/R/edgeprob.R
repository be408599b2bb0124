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

missing_links <- function(x, k = NULL, vertex = NULL, ..., column = NULL, each = NULL, recall = NULL, fdr = NULL) {
  request <- list(
    missing = link_count(k %or% if (is.null(each) && is.null(fdr)) 20 else 0, "k"), spurious = 0,
    each = link_count(each %or% 0, "each"), recall = optional_number(recall, "recall"),
    fdr = optional_number(fdr, "fdr")
  )
  # With fdr, the library would take 0 for no limit.
  if (length(c(k, each)) && !request$missing && !request$each) request["fdr"] <- list(NULL)
  ranked_links(x, request, vertex, column, ...)
}

spurious_links <- function(x, k = 20, vertex = NULL, ..., column = NULL) {
  request <- list(missing = 0, spurious = link_count(k, "k"), each = 0, recall = NULL, fdr = NULL)
  ranked_links(x, request, vertex, column, ...)
}

link_count <- function(count, name) min(whole_number(count, name), 2^32)

ranked_links <- function(.x, .request, .vertex, .column, ...) {
  if (length(.vertex) + length(.column) > 1) fail("vertex must be one vertex, or else column")
  options <- sorted_options(...)
  on.exit(clear_progress(options))
  fitted <- inherits(.x, "edgeprob")
  if (fitted && length(c(options$graph, options$features, options$job))) fail("a fit's options were settled when it was made")
  graph <- if (fitted) graph_of(.x) else as_graph(.x, options)
  vertex <- if (length(.vertex)) vertex_positions(graph, .vertex)
  if (length(.column)) vertex <- vertex_positions(graph, .column, sides_of(graph)["columns"], "column")
  ranked <- c(.request, list(kind = "ranked", vertex = vertex))
  fit <- if (fitted) .x else new_fit(graph, ranked, options)
  run <- if (is.null(options$run$threads)) recipe_of(fit)$run else options$run
  found <- .Call(C_links, handle_of(fit), ranked, run)
  links <- data.frame(
    source = graph$vertices[found$columns[1, ]], target = graph$vertices[found$columns[2, ]],
    probability = found$columns[3, ], lower = found$columns[4, ], upper = found$columns[5, ]
  )
  if (length(found$real)) {
    links$chance <- found$chances
    attr(links, "real") <- structure(found$real, names = c("expected", "lower", "upper", "at_random"))
  }
  if (found$no_better_than_chance) {
    warning("as far as the network shows, this list of missing links is no better than chance", call. = FALSE)
  }
  links
}
