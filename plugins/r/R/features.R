# Features of the vertices, from attributes, data frames and matrices to the library's columns.

feature_option_names <- c("attributes", "features", "column_features", "add_vertices")

# `graph` was just converted from `x`.
with_features <- function(graph, x, options) {
  given <- options$features
  for (note in graph$feature_notes) warning(note, call. = FALSE)
  if (length(given[["attributes"]]) && !is_path(x)) {
    graph <- joined(graph, "attributes", attribute_frame(x, given[["attributes"]], graph), options)
  }
  for (role in intersect(c("features", "column_features"), names(given))) {
    graph <- joined(graph, role, feature_source(given[[role]], role), options)
  }
  graph
}

is_path <- function(x) is.character(x) && length(x) == 1

joined <- function(graph, role, source, options) {
  made <- .Call(
    C_with_features, graph$handle, vertex_labels(graph$vertices), match(role, feature_option_names) - 1L, source,
    isTRUE(options$features[["add_vertices"]]), options$run
  )
  for (note in made$graph$feature_notes) warning(note, call. = FALSE)
  vertices <- graph$vertices
  added <- made$added
  if (length(added)) {
    numbers <- suppressWarnings(as.numeric(added))
    stays_numeric <- is.numeric(vertices) && identical(vertex_labels(numbers), added)
    if (stays_numeric) added <- numbers else vertices <- vertex_labels(vertices)
    vertices <- append(vertices, added, made$first_added)
  }
  c(made$graph, list(vertices = vertices))
}

number_column <- function(name, values, rows = seq_along(values)) {
  list(name = enc2utf8(name), rows = rows, values = as.double(values))
}

# A list of the library's columns, for a vector, a matrix or a list of vectors.
feature_columns <- function(name, values) {
  if (is.list(values)) values <- unlisted(name, values)
  if (is.matrix(values)) {
    parts <- lapply(seq_len(ncol(values)), function(k) feature_columns(paste(name, k), values[, k]))
    return(do.call(c, parts))
  }
  if (!is.character(values) && !is.factor(values)) {
    rows <- which(is.na(values) | as.double(values) != 0)
    return(list(number_column(name, values[rows], rows)))
  }
  labels <- vertex_labels(values)
  list(list(name = enc2utf8(name), labels = replace(labels, is.na(labels), "")))
}

unlisted <- function(name, values) {
  unknown <- vapply(values, function(value) all(is.na(value)), NA)
  width <- unique(lengths(values[!unknown]))
  if (length(width) > 1) fail("the vectors of '", name, "' must be equally long")
  values[unknown] <- list(rep(NA, max(width, 1)))
  do.call(rbind, values)
}

columns_of <- function(named) do.call(c, unname(Map(feature_columns, names(named), named)))

attribute_frame <- function(x, wanted, graph) {
  known <- if (inherits(x, "igraph")) igraph::vertex_attr(x) else list()
  found <- vapply(enc2utf8(wanted), function(name) .Call(C_attribute_position, vertex_labels(names(known)), name), 0L)
  values <- without_integer64(known[found])
  if (length(graph$host_order)) values <- lapply(values, `[`, graph$host_order)
  list(rows = length(graph$vertices), columns = columns_of(values))
}

feature_source <- function(x, role) {
  if (is_path(x)) return(native_path(x))
  if (is.data.frame(x)) return(data_frame_source(without_integer64(as.data.frame(x))))
  if (inherits(x, "sparseMatrix")) return(sparse_source(x))
  if (!is.atomic(x) && !inherits(x, "Matrix")) fail(role, " must be a data frame, a matrix or a file's path")
  x <- as.matrix(x)
  list(rows = nrow(x), columns = feature_columns("column", unname(x)), names = row_labels(x))
}

row_labels <- function(x) if (!is.null(rownames(x))) enc2utf8(rownames(x))

# Row names that are numbers may only count the rows, perhaps of a larger frame, so a first column outranks them.
data_frame_source <- function(x) {
  named <- is.character(attr(x, "row.names"))
  may_name <- all(grepl("^[0-9.]+$", rownames(x))) && ncol(x) > 1 && is.atomic(x[[1]]) && is.null(dim(x[[1]]))
  list(
    rows = nrow(x), columns = columns_of(x), names = if (named) row_labels(x),
    first_column = if (may_name) vertex_labels(x[[1]])
  )
}

sparse_source <- function(x) {
  x <- by_columns(x)
  values <- if (methods::.hasSlot(x, "x")) x@x else rep(1, length(x@i))
  columns <- lapply(seq_len(ncol(x)), function(k) {
    cells <- x@p[k] + seq_len(x@p[k + 1] - x@p[k])
    number_column(paste("column", k), values[cells], x@i[cells] + 1L)
  })
  list(rows = nrow(x), columns = columns, names = row_labels(x))
}
