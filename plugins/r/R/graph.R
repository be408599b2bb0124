# Each kind of graph as the library's: a list of its handle, its shape, its edges, its unobserved pairs, what
# was folded and its vertices.

as_graph <- function(x, options) {
  unobserved <- options$graph[["unobserved"]]
  options$graph$unobserved <- NULL
  graph <- converted(x, options)
  if (nzchar(advice <- .Call(C_advice, graph$handle))) message(advice)
  graph <- with_features(graph, x, options)
  if (is.null(unobserved)) return(graph)
  ends <- unobserved_positions(graph, unobserved)
  c(.Call(C_with_unobserved, graph$handle, ends), graph["vertices"])
}

converted <- function(x, options) {
  if (inherits(x, "igraph")) {
    from_igraph(x, options)
  } else if (is.data.frame(x)) {
    from_data_frame(without_integer64(as.data.frame(x)), options)
  } else if (inherits(x, "sparseMatrix")) {
    from_sparse(x, options)
  } else if (is.matrix(x) || inherits(x, "Matrix")) {
    from_matrix(if (is.matrix(x)) without_integer64(x) else as.matrix(x), options)
  } else if (is_path(x)) {
    from_file(x, options)
  } else {
    fail("x must be a matrix, a sparse Matrix, an igraph graph, a data frame or a file's path")
  }
}

unobserved_positions <- function(graph, pairs) {
  if (is_path(pairs)) {
    return(.Call(C_pairs_in_file, graph$handle, vertex_labels(graph$vertices), native_path(pairs)))
  }
  if (is.data.frame(pairs) && all(vapply(pairs, is.logical, NA))) pairs <- as.matrix(pairs)
  if (!is.logical(pairs) || !is.matrix(pairs)) return(pair_positions(graph, pairs))
  cells <- which(pairs, arr.ind = TRUE)
  if (!is.null(rownames(pairs)) && !is.null(colnames(pairs))) {
    return(pair_positions(graph, cbind(rownames(pairs)[cells[, 1]], colnames(pairs)[cells[, 2]])))
  }
  size <- lengths(sides_of(graph), use.names = FALSE)
  if (!identical(dim(pairs), size)) fail("a mask of unobserved pairs must be ", size[1], " x ", size[2])
  cbind(cells[, 1], cells[, 2] + graph$first_side)
}

native_path <- function(path) enc2native(path.expand(path))

# Gives a graph the names of the rows, and after them those of the columns if these are other vertices.
with_vertices <- function(graph, rows, columns = NULL) {
  if (length(graph$counts) == length(rows)) return(c(graph, list(vertices = rows)))
  if (!is.numeric(rows) || !is.numeric(columns)) {
    rows <- vertex_labels(rows)
    columns <- vertex_labels(columns)
  }
  c(graph, list(vertices = if (graph$first_side) c(rows, columns) else one_set(rows, columns)))
}

is_two_mode <- function(x, options) nrow(x) != ncol(x) || isTRUE(options$graph[["bipartite"]])

# Puts the columns of an adjacency matrix in the order of its rows.
aligned <- function(x, options) {
  rows <- rownames(x)
  columns <- colnames(x)
  if (is_two_mode(x, options) || is.null(rows) || is.null(columns) || identical(rows, columns)) return(x)
  order <- match(rows, columns)
  if (anyNA(order)) order <- match(make.names(rows, unique = TRUE), columns) # as read.csv() leaves them
  if (anyNA(order) || anyDuplicated(order)) {
    fail(
      "the rows and the columns of an adjacency matrix must have the same names; ",
      "bipartite = TRUE reads them as two sets of vertices"
    )
  }
  x[, order, drop = FALSE]
}

matrix_names <- function(x, options) {
  rows <- if (is.null(rownames(x)) && !is_two_mode(x, options)) colnames(x) else rownames(x)
  list(rows = rows %or% seq_len(nrow(x)), columns = colnames(x) %or% seq_len(ncol(x)))
}

from_matrix <- function(x, options) {
  if (!typeof(x) %in% c("double", "integer", "logical")) {
    fail("a matrix must hold numbers or logical values; a list of edges goes in a data frame")
  }
  x <- aligned(x, options)
  names <- matrix_names(x, options)
  with_vertices(.Call(C_from_matrix, x, as_json(options$graph), options$run), names$rows, names$columns)
}

# The targets are numbered among the `columns`, if there are any. The `modes` may give each vertex's side, and
# the `headings` are those of a table's ends.
from_entries <- function(vertices, kind, sources, targets, weights, options, columns = NULL, modes = NULL,
                         headings = NULL) {
  needs_names <- length(headings) || (isTRUE(options$graph[["bipartite"]]) && is.null(columns))
  if (!is.null(weights)) {
    if (!is_numbers(weights)) fail("the weights must be numbers; weight = \"none\" ignores them")
    weights <- as.double(weights)
  }
  entries <- list(
    vertices = length(vertices), kind = match(kind, c("edges", "arcs", "rows", "cells")) - 1L,
    sources = sources, targets = targets, weights = weights, columns = if (!is.null(columns)) length(columns),
    modes = as.character(modes), headings = as.character(headings),
    names = if (needs_names) c(vertex_labels(vertices), vertex_labels(columns)) else character()
  )
  made <- .Call(C_from_entries, entries, as_json(options$graph), options$run)
  made$graph$host_order <- made$order
  with_vertices(made$graph, if (length(made$order)) vertices[made$order] else vertices, columns)
}

by_columns <- function(sparse) {
  loadNamespace("Matrix")
  methods::as(methods::as(sparse, "CsparseMatrix"), "generalMatrix")
}

from_sparse <- function(x, options) {
  x <- aligned(by_columns(x), options)
  weights <- if (methods::.hasSlot(x, "x")) x@x
  names <- matrix_names(x, options)
  from_entries(names$rows, "cells", x@i + 1L, rep.int(seq_len(ncol(x)), diff(x@p)), weights, options, names$columns)
}

from_file <- function(path, options) {
  options$graph$attributes <- options$features[["attributes"]]
  graph <- .Call(C_from_file, native_path(path), as_json(options$graph), options$run)
  vertices <- .Call(C_vertex_names, graph$handle)
  Encoding(vertices) <- "UTF-8"
  c(graph, list(vertices = vertices))
}

is_numbers <- function(column) is.numeric(column) || is.logical(column)

# The weights among some named columns, or NULL.
weights_among <- function(columns, options, of_table) {
  name <- options$graph[["weight"]]
  if (identical(name, "none")) return(NULL)
  if (!is.null(name)) return(columns[[column_position(columns, name, "weight")]])
  likely <- which(vapply(columns, is_numbers, NA) | names(columns) == "weight")
  found <- likely[.Call(C_weight_column, as.character(names(likely)), of_table)]
  for (i in if (of_table) setdiff(which(vapply(columns, is.atomic, NA)), found)) {
    values <- first_of(unique(columns[[i]]), 9)
    .Call(C_check_ignored_column, enc2utf8(names(columns)[i]), vertex_labels(values), names(found))
  }
  if (length(found)) columns[[found]]
}

first_of <- function(values, count) values[seq_len(min(count, NROW(values)))]

column_position <- function(columns, name, option) {
  found <- match(name, if (is.numeric(name)) seq_along(columns) else names(columns))
  if (length(found) != 1 || is.na(found)) fail("there is no column or attribute '", name[1], "' for ", option)
  found
}

# Without the options that name columns, which the library does not see.
without_columns <- function(options, names) {
  if (!identical(options$graph[["weight"]], "none")) names <- c(names, "weight")
  options$graph[names] <- NULL
  options
}

from_igraph <- function(x, options) {
  ends <- igraph::as_edgelist(x, names = FALSE)
  vertices <- if (igraph::is_named(x)) without_integer64(igraph::vertex_attr(x, "name")) else seq_len(igraph::vcount(x))
  kind <- if (igraph::is_directed(x)) "arcs" else "edges"
  weights <- weights_among(without_integer64(igraph::edge_attr(x)), options, FALSE)
  modes <- igraph::vertex_attr(x, "bipartite") %or% igraph::vertex_attr(x, "type")
  from_entries(vertices, kind, ends[, 1], ends[, 2], weights, without_columns(options, NULL), modes = modes)
}

# A data frame's columns of numbers, with the names of their rows, which a first column may hold, and the
# names of its other columns. NULL unless it starts as a matrix would.
numbers_in <- function(x) {
  numeric <- vapply(x, is_numbers, NA)
  has_names <- ncol(x) && (!numeric[1] || names(x)[1] == "X") # which is how read.csv() names saved row names
  kept <- which(numeric & seq_along(x) > has_names)
  if (length(kept) < 2 || !numeric[2]) return(NULL)
  list(
    numbers = stats::setNames(x[kept], names(x)[kept]), text_columns = enc2utf8(names(x)[-1][!numeric[-1]]),
    rows = if (has_names) vertex_labels(x[[1]]) else if (.row_names_info(x) > 0) rownames(x),
    name_column = if (has_names) enc2utf8(names(x)[1])
  )
}

looks_like_matrix <- function(table, options) {
  numbers <- table$numbers
  columns <- enc2utf8(names(numbers))
  if (nrow(numbers) == ncol(numbers) && !length(table$text_columns)) {
    if (setequal(make.names(table$rows %or% rownames(numbers)), make.names(columns))) return(TRUE)
  }
  .Call(
    C_is_matrix, columns, vertex_labels(table$rows), table$name_column, as.double(numbers[[1]]),
    as.double(numbers[[2]]), table$text_columns, isTRUE(options$graph[["bipartite"]])
  )
}

from_data_frame <- function(x, options) {
  form <- options$graph[["format"]] %or% if (any(c("source", "target") %in% names(options$graph))) "edgelist"
  options$graph$format <- NULL
  if (!is.null(form) && !isTRUE(form %in% c("matrix", "edgelist"))) {
    fail("the format of a data frame must be \"matrix\" or \"edgelist\"")
  }
  table <- if (!identical(form, "edgelist")) numbers_in(x)
  if (identical(form, "matrix") && (is.null(table) || length(table$text_columns))) {
    fail("a matrix needs two or more columns of numbers, and no other but a first one of names")
  }
  if (is.null(table) || (is.null(form) && !looks_like_matrix(table, options))) return(from_edge_table(x, options))
  numbers <- as.matrix(table$numbers)
  rownames(numbers) <- table$rows
  if (nrow(numbers) != ncol(numbers)) options$graph$bipartite <- options$graph[["bipartite"]] %or% TRUE
  from_matrix(numbers, options)
}

# In the command's order: by value if all the names are whole numbers, and else as they first appear.
ordered_names <- function(ends) {
  vertices <- unique(ends)
  labels <- vertex_labels(vertices)
  if (!all(nzchar(labels))) fail("a vertex's name is missing (empty)")
  if (all(grepl("^[0-9]+$", labels))) vertices[order(as.numeric(vertices), nchar(labels), labels)] else vertices
}

end_positions <- function(x, given) {
  if (ncol(x) < 2) fail("a data frame of edges needs at least two columns")
  ends <- integer(2)
  if (is.null(given[["source"]]) || is.null(given[["target"]])) {
    as_text <- function(cells) if (is.atomic(cells)) vertex_labels(cells) else character(NROW(cells))
    heads <- lapply(x[first_of(seq_len(nrow(x)), 200), ], as_text)
    ends <- .Call(C_end_columns, enc2utf8(names(x)), heads, names(x)[1] == "X") # saved with its row names
  }
  if (!is.null(given[["source"]])) ends[1] <- column_position(x, given[["source"]], "source")
  if (!is.null(given[["target"]])) ends[2] <- column_position(x, given[["target"]], "target")
  if (ends[1] == ends[2]) fail("the source and the target must be different columns")
  ends
}

from_edge_table <- function(x, options) {
  given <- options$graph
  ends <- end_positions(x, given)
  headless <- identical(names(x)[1:3], c("V1", "V2", "V3"))
  columns <- as.list(x)
  if (is.null(given[["weight"]])) {
    # Without a header, the third column is the weight, as in a plain edge list.
    if (headless && all(ends < 3) && is.numeric(x[[3]])) names(columns)[3] <- "weight"
    columns <- columns[-ends]
  }
  weights <- weights_among(columns, options, TRUE)

  sides <- lapply(ends, function(end) x[[end]])
  if (anyNA(sides, recursive = TRUE)) fail("a vertex's name is missing (NA)")
  if (!all(vapply(sides, is.numeric, NA))) sides <- lapply(sides, vertex_labels)
  two_sides <- isTRUE(given[["bipartite"]])
  rows <- ordered_names(if (two_sides) sides[[1]] else c(rbind(sides[[1]], sides[[2]])))
  partners <- if (two_sides) ordered_names(sides[[2]])
  marks <- columns[tolower(names(columns)) == "type"] # Gephi's tables give each edge's direction
  directed <- length(marks) && identical(unique(tolower(unique(marks[[1]]))), "directed")
  from_entries(
    rows, if (directed) "arcs" else "rows", match(sides[[1]], rows), match(sides[[2]], partners %or% rows), weights,
    without_columns(options, c("source", "target")), partners, headings = enc2utf8(names(x)[ends])
  )
}
