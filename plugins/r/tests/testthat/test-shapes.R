arcs <- edgeprob_simulate("blocks", 40, matrix = rbind(c(0.2, 0.7), c(0.05, 0.4)), directed = TRUE)$adjacency
dimnames(arcs) <- list(people[1:40], people[1:40])

web <- edgeprob_simulate("blocks", 50, matrix = rbind(c(0.7, 0.1), c(0.2, 0.5)), first_side = 20)$adjacency
plants <- sprintf("plant%d", 1:20)
bees <- sprintf("bee%d", 1:30)
dimnames(web) <- list(plants, bees)

screen <- edgeprob_simulate("two-class", 40, theta = 0.3, unobserved_share = 0.2)$adjacency
dimnames(screen) <- dimnames(arcs)

quick <- function(x, ...) edgeprob(x, "spectral", interval = "none", ...)

# The graph that was fitted, in the layout of `expected`.
expect_graph <- function(x, expected, ...) {
  fit <- quick(x, ...)
  expect_identical(dim(fitted(fit)), dim(expected))
  table <- as.data.frame(fit)
  expect_identical(table$observed, expected[cbind(table$source, table$target)] == 1)
  undirected <- isSymmetric(expected)
  square <- identical(rownames(expected), colnames(expected))
  expect_equal(nrow(table), (length(expected) - square * nrow(expected)) / (1 + undirected))
}

as_list <- function(x) {
  cells <- which(is.na(x) | x == 1, arr.ind = TRUE)
  data.frame(from = rownames(x)[cells[, 1]], to = colnames(x)[cells[, 2]], weight = x[cells])
}

test_that("each shape gives the command's estimates and links", {
  for (case in list(list(arcs, ""), list(web, "--bipartite"), list(screen, ""))) {
    path <- csv_file(case[[1]])
    printed <- command("estimate", path, "--pairs all", case[[2]])
    shaped <- edgeprob(case[[1]])
    expect_printed(as.data.frame(shaped), printed)
    expect_identical(as.data.frame(shaped)$observed, read.csv(text = printed)$observed == 1)
    expect_printed(missing_links(case[[1]], 5), command("links", path, "--missing 5", case[[2]]))
    restored <- unserialize(serialize(shaped, NULL))
    expect_identical(missing_links(restored, 3), missing_links(shaped, 3))

    json <- function(subcommand, ...) jsonlite::fromJSON(command(subcommand, path, "--json", case[[2]], ...))
    blocks <- edgeprob_blocks(case[[1]])
    expect_identical(blocks$labels, unlist(json("blocks")$labels) + 1L)
    expect_identical(blocks$probability, json("blocks")$blocks$probability)
    expect_output(print(blocks), "size")
    expect_identical(
      edgeprob_compare(case[[1]], methods = "spectral", folds = 1)$methods$spectral$auc,
      json("compare", "--methods spectral --folds 1")$methods$spectral$auc
    )
    if (!anyNA(case[[1]])) expect_identical(edgeprob_tune(case[[1]])$risk_curve, json("tune")$risk_curve)
  }
})

test_that("a matrix has its sources along the rows, however it is read", {
  for (x in list(arcs, web)) {
    shaped <- edgeprob(x, "loo")
    table <- as.data.frame(shaped)
    cells <- cbind(table$source, table$target)
    expect_identical(predict(shaped, table), table$probability)
    expect_identical(dimnames(confint(shaped))[1:2], dimnames(x))
    expect_identical((shaped$upper + 0)[cells], table$upper) # the sum widens the whole matrix
    expect_equal(t(fitted(edgeprob(t(x), "loo"))), fitted(shaped), tolerance = 1e-6)
    some <- edgeprob(x, "loo", pairs = table[c(1, 41), ])
    expect_equal(predict(some, table[c(41, 1), ]), table$probability[c(41, 1)], tolerance = 1e-6)
  }
})

test_that("matrices and data frames of every shape", {
  skip_if_not_installed("Matrix")
  for (x in list(arcs, web, screen)) {
    expect_graph(x * 2.5, x)
    expect_graph(x == 1, x)
    expect_graph(Matrix::Matrix(x, sparse = TRUE), x)
    expect_graph(as.data.frame(x * 3), x)
    expect_graph(read.csv(csv_file(x * 3)), x)
  }
  expect_graph(web[, 1:20], web[, 1:20], bipartite = TRUE)
  expect_graph(data.frame(plants, web[, 1:3] * 2), web[, 1:3], bipartite = TRUE)
  expect_error(quick(web[, 1:20]), "same names; bipartite = TRUE")
  expect_error(quick(data.frame(web, note = "x")), "column .note. does not hold numbers")
  expect_error(quick(ends), "a row for each edge$")
})

test_that("lists of edges of every shape", {
  expect_graph(as_list(arcs), arcs, directed = TRUE)
  expect_graph(cbind(as_list(arcs), Type = "Directed"), arcs)
  expect_message(expect_graph(as_list(arcs), pmax(arcs, t(arcs))), "give directed = TRUE")
  expect_silent(quick(as_list(arcs), directed = FALSE))
  expect_graph(as_list(web), web, bipartite = TRUE)
  expect_graph(as_list(screen), screen)
})

test_that("igraph's directed and two-mode graphs", {
  skip_if_not_installed("igraph")
  expect_graph(igraph::graph_from_adjacency_matrix(arcs), arcs)
  expect_graph(igraph::graph_from_adjacency_matrix(arcs), pmax(arcs, t(arcs)), symmetrize = TRUE)
  mixed <- c(bees[1:9], plants, bees[10:30])
  vertices <- data.frame(name = mixed, type = mixed %in% bees)
  two_mode <- igraph::graph_from_data_frame(as_list(web)[2:1], directed = FALSE, vertices = vertices)
  expect_identical(fitted(quick(two_mode)), fitted(quick(web)))
  expect_identical(quick(two_mode, bipartite = FALSE)$vertices, mixed)
  within <- igraph::add_edges(two_mode, bees[1:2])
  expect_error(quick(within, bipartite = TRUE), "bee1.*bee2.*same side")
})

test_that("unobserved pairs may be listed or masked", {
  skipped <- which(is.na(screen), arr.ind = TRUE)
  listed <- data.frame(from = people[skipped[, 1]], to = people[skipped[, 2]])
  for (pairs in list(skipped, listed, is.na(screen)[40:1, ], unname(is.na(screen)), csv_file(listed, row.names = FALSE))) {
    expect_graph(replace(screen, skipped, 1), screen, unobserved = pairs)
  }
  expect_graph(web, replace(web, 22, NA), unobserved = c("bee2", "plant2"))
  expect_graph(web, replace(web, 22, NA), unobserved = is.na(replace(web, 22, NA)))
  expect_output(print(summary(quick(screen))), sprintf("%d unobserved pairs.*\nunobserved pairs", nrow(listed) / 2))
  expect_error(edgeprob(screen, "loo"), "unobserved pairs: use method = \"stacked\"")
})

test_that("the two sides are counted and named on their own", {
  unnamed <- quick(unname(web))
  expect_output(print(unnamed), "20 x 30 vertices")
  expect_identical(predict(unnamed, c(3, 3)), fitted(quick(web))[3, 3])
  expect_identical(predict(quick(web), c(3, 25)), fitted(unnamed)[3, 25])
  expect_error(predict(unnamed, c(25, 3)), "no row '25'")
  expect_error(predict(quick(web), plants[1:2]), "a vertex on each side")
  expect_true(all(missing_links(unnamed, 3, 2)$source == 2))
  expect_true(all(missing_links(unnamed, 3, column = 2)$target == 2))
  expect_identical(quick(unname(web), symmetrize = TRUE)$vertices[20:21], c("L20", "R1"))
  expect_identical(names(edgeprob_blocks(unname(web))$labels)[20:21], c("L20", "R1"))
})

test_that("a method without a form folds arcs and says so, or refuses", {
  expect_warning(folded <- edgeprob(arcs, "blended"), "directions were ignored")
  expect_identical(as.data.frame(folded), as.data.frame(edgeprob(arcs, "blended", symmetrize = TRUE)))
  expect_warning(edgeprob_tau(arcs), "tau has no directed form")
  expect_error(edgeprob(web, "blended"), "no form for a bipartite")
  expect_error(edgeprob_theta(web), "no form for a bipartite")
  pdf(NULL)
  on.exit(dev.off())
  for (fit in list(quick(arcs), quick(web), quick(screen))) {
    shown <- plot(fit)
    rows <- head(shown$order, nrow(shown$values))
    columns <- tail(shown$order, ncol(shown$values))
    expect_equal(shown$values[2, 5], fitted(fit)[rows[2], columns[5]], tolerance = 1e-6)
  }
})

test_that("the keys of pairs are distinct beyond 16 bits", {
  graph <- list(vertices = seq_len(70000), shape = "directed")
  expect_identical(anyDuplicated(pair_keys(graph, rbind(c(1L, 65538L), c(2L, 2L), c(70000L, 1L)))), 0L)
})
