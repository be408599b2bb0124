# Each kind of graph as the library's: a list of its handle, its edges, what was folded and its vertices.

as_graph <- function(x, options) {
  if (inherits(x, "igraph")) {
    from_igraph(x, options)
  } else if (is.data.frame(x)) {
    from_data_frame(x, options)
  } else if (inherits(x, "sparseMatrix")) {
    from_sparse(x, options)
  } else if (is.matrix(x) || inherits(x, "Matrix")) {
    from_matrix(if (is.matrix(x)) x else as.matrix(x), options)
  } else if (is.character(x) && length(x) == 1) {
    from_file(x, options)
  } else {
    fail("x must be a matrix, a sparse Matrix, an igraph graph, a data frame of edges or a file's path")
  }
}

vertex_labels <- function(vertices) {
  if (is.double(vertices)) sprintf("%.16g", vertices) else enc2utf8(as.character(vertices))
}

# The positions of some vertices. A number is a name where all the names are numbers, and else a position.
vertex_positions <- function(graph, wanted) {
  known <- vertex_labels(graph$vertices)
  if (is.numeric(wanted) && !is.numeric(graph$vertices) && !all(grepl("^[0-9]+$", known))) {
    known <- vertex_labels(seq_along(known))
  }
  wanted <- vertex_labels(wanted)
  found <- match(wanted, known)
  if (anyNA(found)) fail("the graph has no vertex '", wanted[is.na(found)][1], "'")
  shared <- intersect(known[duplicated(known)], wanted)
  if (length(shared)) fail("several vertices are named '", shared[1], "'")
  found
}

pair_positions <- function(graph, pairs) {
  if (is.atomic(pairs) && is.null(dim(pairs)) && length(pairs) == 2) pairs <- matrix(pairs, 1)
  if (length(dim(pairs)) != 2 || ncol(pairs) < 2) fail("pairs of vertices must be given in two columns")
  pairs <- as.data.frame(pairs)
  cbind(vertex_positions(graph, pairs[[1]]), vertex_positions(graph, pairs[[2]]))
}

edge_positions <- function(graph) cbind(rep(seq_along(graph$counts), graph$counts), graph$later)

# Puts the columns in the order of the rows.
aligned <- function(x) {
  if (nrow(x) != ncol(x)) {
    fail(
      "an adjacency matrix must be square, but this has ", nrow(x), " rows and ", ncol(x),
      " columns; give a list of edges as a data frame"
    )
  }
  rows <- rownames(x)
  columns <- colnames(x)
  if (is.null(rows) || is.null(columns) || identical(rows, columns)) return(x)
  order <- match(rows, columns)
  if (anyNA(order)) order <- match(make.names(rows, unique = TRUE), columns) # as read.csv() leaves them
  if (anyNA(order) || anyDuplicated(order)) {
    fail("the rows and the columns of an adjacency matrix must have the same names")
  }
  x[, order, drop = FALSE]
}

matrix_vertices <- function(x) {
  if (!is.null(rownames(x))) rownames(x) else if (!is.null(colnames(x))) colnames(x) else seq_len(nrow(x))
}

from_matrix <- function(x, options) {
  x <- aligned(x)
  if (!typeof(x) %in% c("double", "integer", "logical")) {
    fail("an adjacency matrix must hold numbers or logical values")
  }
  c(.Call(C_from_matrix, x, as_json(options$graph), options$run), list(vertices = matrix_vertices(x)))
}

from_entries <- function(vertices, kind, sources, targets, weights, options) {
  if (!is.null(weights)) {
    if (!is.numeric(weights) && !is.logical(weights)) {
      fail("the weights must be numbers; weight = \"none\" ignores them")
    }
    weights <- as.double(weights)
  }
  kind <- match(kind, c("edges", "arcs", "cells")) - 1L
  graph <- .Call(
    C_from_entries, length(vertices), kind, sources, targets, weights, as_json(options$graph), options$run
  )
  c(graph, list(vertices = vertices))
}

from_sparse <- function(x, options) {
  loadNamespace("Matrix")
  x <- aligned(methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix"))
  weights <- if (methods::.hasSlot(x, "x")) x@x
  from_entries(matrix_vertices(x), "cells", x@i + 1L, rep.int(seq_len(ncol(x)), diff(x@p)), weights, options)
}

from_file <- function(path, options) {
  graph <- .Call(C_from_file, enc2native(path.expand(path)), as_json(options$graph), options$run)
  vertices <- .Call(C_vertex_names, graph$handle)
  Encoding(vertices) <- "UTF-8"
  c(graph, list(vertices = vertices))
}

# The weights among some named columns, or NULL.
weights_among <- function(columns, options, of_table) {
  name <- options$graph[["weight"]]
  if (identical(name, "none")) return(NULL)
  if (!is.null(name)) return(columns[[column_position(columns, name, "weight")]])
  usable <- vapply(columns, function(column) is.numeric(column) || is.logical(column), NA)
  columns <- columns[usable | names(columns) == "weight"]
  found <- .Call(C_weight_column, as.character(names(columns)), of_table)
  if (length(found)) columns[[found]]
}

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
  vertices <- if (igraph::is_named(x)) igraph::vertex_attr(x, "name") else seq_len(igraph::vcount(x))
  kind <- if (igraph::is_directed(x)) "arcs" else "edges"
  weights <- weights_among(igraph::edge_attr(x), options, FALSE)
  from_entries(vertices, kind, ends[, 1], ends[, 2], weights, without_columns(options, character()))
}

# Whether a data frame is square and numeric, and no list of edges would look so.
is_adjacency <- function(x, names_ends) {
  if (nrow(x) != ncol(x) || !all(vapply(x, function(column) is.numeric(column) || is.logical(column), NA))) {
    return(FALSE)
  }
  setequal(make.names(rownames(x)), make.names(names(x))) ||
    (ncol(x) > 3 && (!names_ends || all(as.matrix(x) %in% 0:1)))
}

from_data_frame <- function(x, options) {
  given <- options$graph
  ends <- .Call(C_end_columns, enc2utf8(names(x)))
  if (!any(c("source", "target") %in% names(given)) && is_adjacency(x, length(ends) > 0)) {
    return(from_matrix(as.matrix(x), options))
  }
  if (ncol(x) < 2) fail("a data frame of edges needs at least two columns")
  headless <- identical(names(x)[1:3], c("V1", "V2", "V3"))
  if (!length(ends)) ends <- if (ncol(x) > 2 && names(x)[1] == "X") 2:3 else 1:2 # saved with its row names
  if (!is.null(given[["source"]])) ends[1] <- column_position(x, given[["source"]], "source")
  if (!is.null(given[["target"]])) ends[2] <- column_position(x, given[["target"]], "target")
  if (ends[1] == ends[2]) fail("the source and the target must be different columns")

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
  # In the command's order: by value if all the names are whole numbers, and else as they first appear.
  vertices <- unique(c(rbind(sides[[1]], sides[[2]])))
  labels <- vertex_labels(vertices)
  if (!all(nzchar(labels))) fail("a vertex's name is missing (empty)")
  if (all(grepl("^[0-9]+$", labels))) vertices <- vertices[order(as.numeric(vertices), nchar(labels))]
  from_entries(
    vertices, "edges", match(sides[[1]], vertices), match(sides[[2]], vertices), weights,
    without_columns(options, c("source", "target"))
  )
}
