# Vertices and pairs: from names to positions among a graph's vertices, whose first side comes first.

# Replaces bit64's integers, in a vector or in the columns of a list: by numbers, or by digits where those would round.
without_integer64 <- function(x) {
  if (is.list(x)) {
    for (i in which(vapply(x, inherits, NA, "integer64"))) x[[i]] <- without_integer64(x[[i]])
  } else if (inherits(x, "integer64")) {
    digits <- .Call(C_integer64_digits, x)
    numbers <- as.numeric(digits)
    x <- unclass(x)
    x[] <- if (all(abs(numbers) < 2^53, na.rm = TRUE)) numbers else digits
  }
  x
}

vertex_labels <- function(vertices) {
  if (is.double(vertices)) sprintf("%.16g", vertices) else enc2utf8(as.character(vertices))
}

# The positions along the rows of a graph's matrices, and along their columns.
sides_of <- function(graph) {
  all <- seq_along(graph$vertices)
  list(rows = if (graph$first_side) seq_len(graph$first_side) else all, columns = all[all > graph$first_side])
}

# Two sides as one set of vertices. If they share names, all gain L or R.
one_set <- function(rows, columns) {
  if (!any(rows %in% columns)) return(c(rows, columns))
  c(paste0("L", vertex_labels(rows)), paste0("R", vertex_labels(columns)))
}

# The names in a result that lists all the vertices.
listed_labels <- function(graph) {
  labels <- vertex_labels(graph$vertices)
  if (graph$first_side) one_set(labels[seq_len(graph$first_side)], labels[-seq_len(graph$first_side)]) else labels
}

# The positions of some vertices of one side, or NA. A number is a name where all the side's names are
# numbers, and else counts along the side.
positions_on <- function(graph, side, wanted) {
  known <- vertex_labels(graph$vertices[side])
  if (is.numeric(wanted) && !is.numeric(graph$vertices) && !all(grepl("^[0-9]+$", known))) {
    known <- vertex_labels(seq_along(known))
  }
  wanted <- vertex_labels(wanted)
  shared <- intersect(known[duplicated(known)], wanted)
  if (length(shared)) fail("several vertices are named '", shared[1], "'")
  side[match(wanted, known)]
}

# The same on the first of some sides that has the name.
vertex_positions <- function(graph, wanted, sides = sides_of(graph), what = "vertex") {
  wanted <- without_integer64(wanted)
  found <- rep(NA_integer_, length(wanted))
  for (side in unique(sides)) found[is.na(found)] <- positions_on(graph, side, wanted[is.na(found)])
  if (anyNA(found)) fail("the graph has no ", what, " '", vertex_labels(wanted[is.na(found)][1]), "'")
  found
}

# In a bipartite graph, a row and then a column, unless the names fit only the other way round.
pair_positions <- function(graph, pairs) {
  pairs <- without_integer64(pairs)
  if (is.atomic(pairs) && is.null(dim(pairs)) && length(pairs) == 2) pairs <- matrix(pairs, 1)
  if (length(dim(pairs)) != 2 || ncol(pairs) < 2) fail("pairs of vertices must be given in two columns")
  pairs <- as.data.frame(pairs)
  if (!graph$first_side) return(cbind(vertex_positions(graph, pairs[[1]]), vertex_positions(graph, pairs[[2]])))
  sides <- sides_of(graph)
  as_cells <- function(u, v) cbind(positions_on(graph, sides$rows, u), positions_on(graph, sides$columns, v))
  ends <- as_cells(pairs[[1]], pairs[[2]])
  # A number that both sides have, or that counts along a side, is never tried on the other.
  are_names <- !is.numeric(pairs[[1]]) || (is.numeric(graph$vertices) && !anyDuplicated(graph$vertices))
  turned <- which(is.na(rowSums(ends)) & are_names)
  ends[turned, ] <- as_cells(pairs[[2]][turned], pairs[[1]][turned])
  if (anyNA(ends)) {
    wrong <- vapply(pairs[which(is.na(rowSums(ends)))[1], 1:2], vertex_labels, "")
    fail("the graph has no row '", wrong[1], "' with a column '", wrong[2], "'; a pair has a vertex on each side")
  }
  ends
}

edge_positions <- function(graph) cbind(rep(seq_along(graph$counts), graph$counts), graph$later)

# A number for each pair, which is the same both ways round unless the pairs are `ordered`.
pair_keys <- function(graph, ends, ordered = graph$shape == "directed") {
  if (!ordered) ends <- cbind(pmin(ends[, 1], ends[, 2]), pmax(ends[, 1], ends[, 2]))
  ends[, 1] * as.double(length(graph$vertices)) + ends[, 2]
}

# Every possible pair, in the command's order.
all_positions <- function(graph, ordered) {
  n <- length(graph$vertices)
  if (graph$shape == "undirected" && !ordered) {
    return(cbind(rep(seq_len(n - 1), (n - 1):1), sequence((n - 1):1, from = 2:n)))
  }
  sides <- sides_of(graph)
  ends <- cbind(rep(sides$rows, each = length(sides$columns)), sides$columns)
  ends[ends[, 1] != ends[, 2], ]
}

# An index of some pairs into a matrix of rows x columns.
as_matrix_index <- function(graph, ends) cbind(ends[, 1], ends[, 2] - graph$first_side)
