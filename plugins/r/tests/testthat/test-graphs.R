same_fit <- function(x, ...) expect_identical(fitted(edgeprob(x, ...)), fitted(fit))

test_that("every form of a matrix gives the same fit", {
  same_fit(A * 1)
  same_fit(A == 1)
  same_fit(A * 2.5)
  same_fit(A[, 60:1])
  same_fit(as.data.frame(A))
  same_fit(csv_file(A))
  same_fit(A - 0.5, min_weight = 0.25)
  same_fit(A * upper.tri(A), symmetrize = TRUE)
  same_fit(`diag<-`(A, NA))
  same_fit(replace(A, lower.tri(A), NA))
  expect_identical(fitted(edgeprob(unname(A))), unname(fitted(fit)))
})

test_that("sparse matrices give the same fit", {
  skip_if_not_installed("Matrix")
  same_fit(Matrix::Matrix(A, sparse = TRUE))
  same_fit(Matrix::Matrix(A, sparse = FALSE))
  same_fit(Matrix::sparseMatrix(ends[, 1], ends[, 2], dimnames = dimnames(A), symmetric = TRUE))
  same_fit(Matrix::Matrix(replace(A, 2, NA), sparse = TRUE))
  same_fit(Matrix::triu(Matrix::Matrix(A, sparse = TRUE)), symmetrize = TRUE)
})

test_that("igraph graphs give the same fit", {
  skip_if_not_installed("igraph")
  same_fit(igraph::graph_from_adjacency_matrix(A, "undirected"))
  directed <- igraph::graph_from_adjacency_matrix(A)
  same_fit(directed)
  same_fit(directed, symmetrize = TRUE)
  full <- igraph::graph_from_adjacency_matrix(A + 1, "undirected", weighted = TRUE, diag = FALSE)
  expect_error(edgeprob(full), "correlation matrix; min_weight")
  same_fit(full, min_weight = 2)
})

test_that("a data frame's columns are found as in a file", {
  expected <- fitted(edgeprob(csv_file(edges, row.names = FALSE)))
  absent <- which(A == 0 & upper.tri(A), arr.ind = TRUE)[1, ]
  table <- data.frame(
    note = "x", from = c(edges$from, people[absent[1]]), to = c(edges$to, people[absent[2]]),
    score = c(rep(2, nrow(edges)), 0), stringsAsFactors = TRUE
  )
  expect_identical(fitted(edgeprob(table)), expected)
  names(table) <- c("note", "x", "z", "y")
  expect_identical(fitted(edgeprob(table, source = "x", target = 3, weight = "y")), expected)
  expect_error(edgeprob(table, source = "q"), "no column or attribute 'q'")
})

test_that("numbers name the vertices where all the names are numbers", {
  numbered <- edgeprob(data.frame(ends * 1e5))
  expect_equal(numbered$vertices, 1:60 * 1e5)
  expect_identical(predict(numbered, c(1e5, 3e5)), fitted(fit)[1, 3])
  expect_identical(predict(numbered, c("100000", "300000")), predict(fit, c(1, 3)))
})

test_that("bit64's integers are ids", {
  # The integer high * 2^32 + low, as bit64 stores it.
  integer64 <- function(low, high = 0) {
    bytes <- writeBin(as.integer(rbind(low, high)), raw(), endian = "little")
    structure(readBin(bytes, "double", length(low), endian = "little"), class = "integer64")
  }
  table <- function(high) {
    columns <- list(from = integer64(ends[, 1], high), to = integer64(ends[, 2], high))
    structure(columns, class = "data.frame", row.names = seq_len(nrow(ends)))
  }
  small <- edgeprob(table(1))
  expect_identical(small$vertices, 2^32 + 1:60)
  expect_identical(predict(small, integer64(c(1, 3), 1)), fitted(fit)[1, 3])
  large <- edgeprob(table(2^28))
  expect_identical(large$vertices[1:2], c("1152921504606846977", "1152921504606846978"))
  expect_identical(unname(fitted(large)), unname(fitted(fit)))
})

test_that("a data frame gets the doubts that a file would", {
  expect_message(edgeprob(data.frame(userId = ends[, 1], movieId = ends[, 2])), "give bipartite = TRUE")
  expect_message(edgeprob(rbind(edges, c("P01", "p02"))), '"p01" and "P01" differ only in case')
  expect_error(edgeprob(data.frame(from = c(1e5, 2, 3), to = c("2", "3", "1e+05"))), "two spellings")
  expect_error(edgeprob(cbind(edges, seen = seq_len(nrow(edges)) > 3)), 'weight = "seen"')
  counted <- cbind(stats::setNames(edges, c("regulator", "gene")), rep1 = 5, rep2 = 7)
  expect_identical(fitted(edgeprob(counted)), fitted(edgeprob(edges)))
})

test_that("names in any script are kept", {
  names <- c("Zo\u00eb", "\u5317\u4eac", people[-(1:2)])
  named <- edgeprob(`dimnames<-`(A, list(names, names)))
  expect_identical(predict(named, names[1:2]), fitted(fit)[1, 2])
})

test_that("bad input is an error that names the cause", {
  expect_error(edgeprob(rbind(edges, c("p01", NA))), "missing \\(NA")
  expect_error(edgeprob(rbind(edges, c("p01", ""))), "missing \\(empty")
  expect_error(edgeprob(-A), "negative; min_weight")
  expect_error(edgeprob(A[, -1], bipartite = FALSE), "square")
  expect_error(edgeprob(diag(2)), "at least 3 vertices")
  expect_error(edgeprob(list()), "x must be")
  expect_error(edgeprob(tempfile("absent")), "absent")
  expect_error(edgeprob(A, "best"), "method must be one of")
  expect_error(edgeprob(A, level = 95), "between 0 and 1")
  expect_error(edgeprob(A, level = NA), "level must be a number")
  expect_error(edgeprob(A, neighbours = 3), "no option 'neighbours'")
  expect_error(edgeprob(A, threads = 0), "at least 1")
})
