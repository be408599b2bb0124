group <- seq_along(people) %% 3
chance <- ifelse(outer(group, group, "=="), 0.4, 0.02)
set.seed(2)
villages <- upper.tri(chance) & matrix(runif(length(chance)), nrow(chance)) < chance
villages <- structure(1 * (villages | t(villages)), dimnames = list(people, people))
census <- data.frame(name = people, age = seq_along(people) / 4, town = c("Ely", "Rye", "Hay")[group + 1])
census$age[5] <- census$town[7] <- NA

probabilities <- function(x, ...) unname(fitted(edgeprob(x, interval = "none", ...)))

test_that("every source of features gives the command's numbers", {
  path <- csv_file(census)
  expect_printed(
    as.data.frame(edgeprob(villages, features = census)),
    command("estimate", csv_file(villages), "--pairs all --features", shQuote(path))
  )
  expected <- probabilities(villages, features = census)
  graph <- igraph::graph_from_adjacency_matrix(villages, "undirected")
  igraph::vertex_attr(graph) <- as.list(census)
  named <- data.frame(age = census$age, town = factor(census$town), row.names = people)
  expect_identical(probabilities(graph, attributes = c("age", "town")), expected)
  for (given in list(path, census[60:1, ], named[60:1, ], census[-1])) {
    expect_identical(probabilities(villages, features = given), expected)
  }
  stored <- tempfile(fileext = ".graphml")
  igraph::write_graph(graph, stored, "graphml")
  expect_identical(probabilities(stored, attributes = "age"), probabilities(graph, attributes = "age"))
})

test_that("matrices may be dense or sparse, and vectors may be attributes", {
  values <- 2 * diag(3)[group + 1, ]
  expected <- probabilities(villages, features = values)
  expect_identical(probabilities(villages, features = Matrix::Matrix(values, sparse = TRUE)), expected)
  expect_identical(probabilities(villages, features = `rownames<-`(values, people)[60:1, ]), expected)
  graph <- igraph::graph_from_adjacency_matrix(villages, "undirected")
  graph <- igraph::set_vertex_attr(graph, "words", value = lapply(seq_along(people), function(v) values[v, ]))
  expect_identical(probabilities(graph, attributes = "words"), expected)
})

test_that("attributes follow the vertices to their sides", {
  path <- igraph::make_ring(12, circular = FALSE)
  igraph::vertex_attr(path) <- list(type = 1:12 %% 2 == 0, size = ifelse(1:12 %% 2 == 0, NA, 1:12))
  expect_identical(probabilities(path, attributes = "size"), probabilities(path, features = seq(1, 11, 2)))
})

test_that("a saved fit keeps its features", {
  own <- edgeprob(villages, features = census)
  expect_identical(missing_links(unserialize(serialize(own, NULL)), 5), missing_links(own, 5))
})

test_that("names that are not shared are reported, and a new vertex gets links within its group", {
  more <- rbind(census, list("new", 3, "Rye"))
  expect_warning(edgeprob(villages, features = more), "left out 1 vertex, \"new\".*add_vertices = TRUE")
  expect_warning(edgeprob(villages, features = census[-(1:2), ]), "no row for 2 vertices, such as \"p01\"")
  expect_warning(wider <- edgeprob(villages, features = more, add_vertices = TRUE), "added 1 vertex")
  expect_identical(wider$vertices, c(people, "new"))
  expect_identical(group[match(missing_links(wider, 10, "new")$target, people)], rep(1, 10))
})

test_that("features that do not fit are refused", {
  expect_error(edgeprob(villages, attributes = "age"), "no attribute \"age\"")
  expect_error(edgeprob(villages, features = diag(59)), "each of the 60 vertices")
  expect_error(edgeprob(villages, features = census[c(1, 1:60), ]), "more than one row")
  expect_error(edgeprob(villages, "loo", features = census), "reads no features")
  expect_error(edgeprob_blocks(villages, features = census), "reads no features")
  expect_named(edgeprob_compare(villages, features = census, methods = "loo", folds = 1)$methods, "loo")
})
