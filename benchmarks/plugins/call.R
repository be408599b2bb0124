# Prints the elapsed and the processor seconds of edgeprob() for each kind of graph named on standard input.
library(edgeprob)
arguments <- commandArgs(TRUE)
n <- as.integer(arguments[2])
A <- matrix(readBin(arguments[1], "integer", n^2, size = 1), n)
graph <- igraph::graph_from_adjacency_matrix(A, "undirected")
graphs <- list(
  "double matrix" = A * 1, "integer matrix" = A, "sparse Matrix" = Matrix::Matrix(A, sparse = TRUE),
  "igraph" = graph, "data frame" = igraph::as_data_frame(graph)
)
requests <- file("stdin", "r")
while (length(kind <- readLines(requests, 1))) {
  spent <- system.time(edgeprob(graphs[[kind]]))
  invisible(gc())
  cat(spent[["elapsed"]], spent[["user.self"]] + spent[["sys.self"]], "\n")
  flush(stdout())
}
