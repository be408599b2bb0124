test_that("estimates are the command's", {
  path <- csv_file(A)
  expect_printed(as.data.frame(fit), command("estimate", path, "--pairs all"))
  expect_printed(
    as.data.frame(edgeprob(A, one_sided = TRUE, neighbors = 9, interval = "normal", level = 0.9)),
    command("estimate", path, "--pairs all --one-sided --neighbors 9 --interval normal --level 0.9")
  )
  expect_printed(
    as.data.frame(edgeprob(edges, "refined", seed = 2)),
    command("estimate", csv_file(edges, row.names = FALSE), "--pairs all --method refined --seed 2")
  )
})

test_that("links are the command's", {
  expect_printed(missing_links(A, 5), command("links", csv_file(A), "--missing 5"))
  expect_printed(
    spurious_links(fit, 4, "p07"), command("links", csv_file(A), "--spurious 4 --vertex p07")
  )
})

test_that("chances are the command's", {
  for (options in list(list(recall = 0.8), list(each = 2, recall = 0.8), list(recall = 0.6, fdr = 0.5))) {
    printed <- jsonlite::fromJSON(command("links", csv_file(A), "--json", paste0("--", names(options), "=", options)))
    found <- do.call(missing_links, c(list(A), options))
    expect_equal(found, structure(printed$missing, real = unlist(printed$real)))
    expect_identical(do.call(missing_links, c(list(fit), options)), found)
  }
  expect_identical(nrow(missing_links(fit, 0, recall = 0.5, fdr = 0.9)), 0L)
  expect_error(missing_links(fit, fdr = 0.1), "fdr needs unobserved pairs or recall, the share")
  expect_error(missing_links(fit, recall = "most"), "recall must be one number")
  expect_warning(missing_links(edgeprob_simulate("flat", 80)$adjacency), "no better than chance")
})

test_that("a pair has one value", {
  expect_identical(missing_links(A, 10), missing_links(fit, 10))
  expect_identical(fitted(fit), fitted(edgeprob(A, "stacked")))
  expect_identical(fitted(edgeprob(A, neighbors = "cv")), fitted(edgeprob(A, "blended")))
})

test_that("summaries are the command's", {
  json <- function(subcommand, ...) jsonlite::fromJSON(command(subcommand, csv_file(A), "--json", ...))
  blocks <- edgeprob_blocks(A)
  expect_identical(blocks$labels, unlist(json("blocks")$labels) + 1L)
  expect_identical(blocks$lower, json("blocks")$blocks$lower)
  expect_identical(
    edgeprob_tune(A, neighbors = "cv-rows")$vertex_neighbors,
    unlist(json("tune", "--neighbors cv-rows")$vertex_neighbors)
  )
  limits <- c("estimate", "lower", "upper")
  expect_identical(edgeprob_theta(A, 0.4)[limits], json("theta", "--a0 0.4")[limits])
  expect_identical(edgeprob_tau(A, level = 0.9)[limits], json("tau", "--level 0.9")[limits])
  expect_identical(
    edgeprob_compare(A, methods = "usvt")$methods$usvt$auc, json("compare", "--methods usvt")$methods$usvt$auc
  )
})
