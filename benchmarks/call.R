# Times calls of the R plugin, as sections/interfaces.py describes. The argument is the plugin's library.
library(edgeprob, lib.loc = commandArgs(TRUE))

convert <- function(request) {
  n <- request$vertices
  A <- matrix(as.integer(tail(readBin(request$path, "raw", file.size(request$path)), n^2)), n)
  switch(request$host,
    "integer matrix" = A,
    "double matrix" = A * 1,
    "sparse Matrix" = Matrix::Matrix(A, sparse = TRUE),
    "igraph" = igraph::graph_from_adjacency_matrix(A, "undirected"),
    "data frame" = as.data.frame(which(A > 0 & upper.tri(A), arr.ind = TRUE))
  )
}

functions <- list(
  estimate = edgeprob, tune = edgeprob_tune, compare = edgeprob_compare, blocks = edgeprob_blocks,
  theta = edgeprob_theta, tau = edgeprob_tau,
  links = function(x, missing = 0, spurious = 0, ...) {
    if (spurious) spurious_links(x, spurious, ...) else missing_links(x, missing, ...)
  }
)

held <- new.env()
requests <- file("stdin", "r")
while (length(line <- readLines(requests, 1))) {
  request <- jsonlite::fromJSON(line)
  key <- paste(request$path, request$host)
  if (is.null(held[[key]])) held[[key]] <- convert(request)
  arguments <- c(list(quote(held[[key]]), threads = request$threads), request$options)
  used <- proc.time()
  start <- Sys.time() # finer than proc.time()
  do.call(functions[[request$subcommand]], arguments)
  elapsed <- as.numeric(Sys.time() - start, units = "secs")
  used <- sum((proc.time() - used)[1:2])
  if (request$vertices > 1000) gc() # R does not see the size of a fit
  cat(elapsed, used, "\n")
  flush(stdout())
}
