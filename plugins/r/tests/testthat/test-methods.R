test_that("the methods agree with one another", {
  table <- as.data.frame(fit)
  index <- cbind(table$source, table$target)
  expect_equal(nrow(table), choose(60, 2))
  expect_identical(table$observed, A[index] == 1)
  expect_identical(table$probability, fitted(fit)[index])
  expect_identical(predict(fit, table), table$probability)
  expect_identical(confint(fit)[, , "upper"][index], table$upper)
  expect_identical(
    predict(fit, interval = "confidence"), cbind(fit = table$probability, lwr = table$lower, upr = table$upper)
  )
  expect_identical(confint(fit, level = 0.5), confint(edgeprob(A, level = 0.5)))
  expect_error(predict(fit, c("p01", "nobody")), "no vertex 'nobody'")
  expect_error(confint(edgeprob(A, interval = "none")), "no intervals")
})

test_that("a fit can hold only some pairs", {
  some <- edgeprob(A, pairs = "edges")
  expect_equal(predict(some, edges[2:1]), predict(fit, edges))
  expect_true(all(as.data.frame(some)$observed))
  listed <- edgeprob(A, pairs = rbind(c("p09", "p02"), c("p03", "p04")))
  expect_equal(confint(listed), confint(fit, rbind(c(9, 2), c(3, 4))))
  expect_equal(predict(listed, c("p01", "p02"), "confidence"), predict(fit, c("p01", "p02"), "confidence"))
  expect_error(plot(listed), "all pairs")
})

test_that("a large graph gives its edges, any pairs and its links, but not all pairs", {
  n <- 70000
  ends <- n - 30 + which(upper.tri(diag(30)) & outer(1:30, 1:30, "-") > -4, arr.ind = TRUE)
  large <- Matrix::sparseMatrix(ends[, 1], ends[, 2], dims = c(n, n), symmetric = TRUE)
  expect_error(edgeprob(large), 'pairs = "edges", a list of pairs, or missing_links()', fixed = TRUE)
  edges <- edgeprob(large, pairs = "edges")
  expect_setequal(as.data.frame(edges)$target, ends[, 2])
  both <- predict(edges, rbind(c(n - 1, n), c(1, n)))
  expect_equal(both[1], predict(edges, c(n, n - 1)))
  expect_gt(both[1], both[2])
  expect_gt(missing_links(large, 1)$source, n - 30)
})

test_that("changing a copy leaves the fit alone", {
  own <- edgeprob(A)
  copy <- fitted(own)
  copy[1, 2] <- 7
  expect_identical(fitted(own), fitted(fit))
})

test_that("a saved fit works as before", {
  restored <- unserialize(serialize(edgeprob(A), NULL))
  expect_identical(as.data.frame(restored), as.data.frame(fit))
  expect_identical(missing_links(restored, 3), missing_links(fit, 3))
})

test_that("fits that version 0.1.0 saved are whole", {
  # Each comes with what that version gave for it.
  for (saved in readRDS(test_path("fits-0.1.0.rds"))) {
    expect_identical(capture.output(print(saved$fit)), saved$printed)
    expect_identical(as.data.frame(saved$fit), saved$table)
    expect_identical(predict(saved$fit, saved$table[2:1], interval = "confidence"), saved$predicted)
    expect_identical(confint(saved$fit), saved$limits)
    expect_identical(summary(saved$fit)$quantiles, saved$quantiles)
    if (is.null(saved$spurious)) next # a one-sided fit ranks nothing
    expect_equal(spurious_links(saved$fit, 3)[1:3], saved$spurious[1:3], tolerance = 1e-5)
    if (is.null(saved$fit$pairs)) expect_length(suppressWarnings(missing_links(saved$fit, 3, recall = 0.9))$chance, 3)
  }
})

test_that("fits and results print", {
  expect_output(print(fit), sprintf("all pairs of 60 vertices, with %d edges.*95%% calibrated", nrow(edges)))
  expect_output(print(edgeprob(A + diag(60))), "dropped 60 self-loops")
  expect_output(print(summary(edgeprob(A, diagnostics = TRUE))), "interval width.*log_loss")
  expect_output(print(edgeprob_blocks(A)), "2 classes.*size +1 +2")
  expect_output(print(edgeprob_tune(A, grid = c(4, 8))), "risk")
  expect_output(print(edgeprob_study("risk", models = "two-class", n = 30, reps = 5, theta = 0.2)), "theta")
})

test_that("the plot puts each class together", {
  pdf(NULL)
  on.exit(dev.off())
  shown <- plot(fit, main = "Two classes")
  expect_length(rle(drawn$positions[match(shown$order, people)] < 0.5)$lengths, 2)
  expect_equal(shown$values[1, 2], predict(fit, shown$order[1:2]))
})

test_that("progress is reported, and an error from it ends the call", {
  fractions <- numeric()
  edgeprob(A, progress = function(stage, fraction) fractions <<- c(fractions, fraction))
  expect_true(length(fractions) > 0 && all(fractions >= 0 & fractions <= 1))
  expect_error(edgeprob(A, progress = function(...) stop("enough")), "enough")
})

test_that("an interrupt stops a long call", {
  interrupt <- function(...) tools::pskill(Sys.getpid(), tools::SIGINT)
  outcome <- tryCatch(
    edgeprob_study("coverage", n = 500, reps = 1e5, progress = interrupt, threads = 1),
    interrupt = function(condition) "interrupted"
  )
  expect_identical(outcome, "interrupted")
})
