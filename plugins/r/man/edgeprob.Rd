\name{edgeprob}
\alias{edgeprob}
\title{Edge probabilities with confidence intervals}
\description{From one observed network, estimates the probability of every possible edge, with an interval.}
\usage{
edgeprob(x, method = NULL, level = 0.95, pairs = "all", symmetrize = FALSE, ...)
}
\arguments{
  \item{x}{An adjacency matrix or a two-mode one (dense, a sparse \code{Matrix} or a data frame), an
    \code{igraph} graph, a data frame of edges, or the path of a file in any format that the
    \command{edgeprob} command reads. Parallel edges merge and the diagonal is ignored. \code{NA} marks a
    pair that nobody observed. The graph is bipartite if it has two modes (a matrix that is not square, or
    the vertex attribute \code{type}), and else directed if some arc lacks its reverse.}
  \item{method}{\code{"blended"}, \code{"loo"}, \code{"classical"}, \code{"usvt"}, \code{"spectral"},
    \code{"refined"}, \code{"stacked"} or \code{"blocks"}. The default is \code{"stacked"}. Giving
    \code{neighbors}, \code{grid}, \code{folds} or \code{trim} asks for \code{"blended"}, or for \code{"loo"} on a
    directed or bipartite graph. A method with no directed form folds the
    arcs, with a warning.}
  \item{level}{The confidence level, 0.95 by default.}
  \item{pairs}{\code{"all"}, \code{"edges"}, or two columns of vertices. All pairs take \eqn{16 n^2} bytes, and
    are refused beyond 65,535 vertices.}
  \item{symmetrize}{Fit the graph as undirected, on one set of vertices. Either direction joins a pair.}
  \item{\dots}{The options below, by name.}
}
\section{Options of the estimator}{
  \describe{
    \item{\code{interval}}{\code{"calibrated"} (the default), \code{"none"}, or for \code{"loo"} also
      \code{"bousquet"} and \code{"normal"}.}
    \item{\code{neighbors}}{The neighbourhood size, or its rule: \code{"cv"} (the default), \code{"cv-rows"}
      or \code{"paper"}.}
    \item{\code{grid}}{The sizes that cross-validation tries.}
    \item{\code{folds}}{The folds of \code{"cv-rows"}, 2 by default.}
    \item{\code{one_sided}}{For \code{"loo"}: no symmetrising.}
    \item{\code{c_bias}}{The bias cushion of the normal interval, 0.1 by default.}
    \item{\code{trim}}{The quantile of the trimming threshold, a diagnostic; 0.95 by default.}
    \item{\code{threshold}}{For \code{"usvt"}: the least size of an eigenvalue that is kept.}
    \item{\code{classes}}{For \code{"blocks"}: the number of classes, or else the best.}
    \item{\code{model}}{For \code{"blocks"}: degree-corrected or not, \code{"dc"} (the default) or \code{"plain"}.}
    \item{\code{diagnostics}}{Add each pair's diagnostics, and held-out scores to the summary.}
    \item{\code{seed}}{The seed of everything random, 0 by default. R's own generator is not used.}
  }
}
\section{Features of the vertices}{
  Only \code{"stacked"} reads them. Text and factors are categories, and \code{NA} or a blank is unknown.
  \describe{
    \item{\code{attributes}}{Names of vertex attributes of an \code{igraph} graph or a file.}
    \item{\code{features}}{A data frame, a dense or sparse matrix, or a file's path. Its row names or its first
      column name the vertices; without either it has a row for each vertex in order. In a bipartite graph
      it is of the first side.}
    \item{\code{column_features}}{The same for the second side.}
    \item{\code{add_vertices}}{\code{TRUE} adds the vertices that only such a table names, without edges.}
  }
}
\section{Options of every function that takes a graph}{
  \describe{
    \item{\code{directed}}{\code{TRUE} fits the graph as directed, which a data frame of edges needs.
      \code{FALSE} folds a directed graph.}
    \item{\code{bipartite}}{\code{TRUE} makes the sources and the targets, or the rows and the columns, two
      sets of vertices. \code{FALSE} makes two modes one set.}
    \item{\code{unobserved}}{More pairs that nobody observed: two columns of vertices, a logical matrix of
      rows by columns, or the path of a table.}
    \item{\code{weight}}{The column or edge attribute of the weights, or \code{"none"}. By default, one with
      a name such as \code{weight}.}
    \item{\code{min_weight}}{The least weight that makes an edge; by default any above 0.}
    \item{\code{source}, \code{target}}{The columns of the ends. By default, those with names such as
      \code{from} and \code{to}, or the first two.}
    \item{\code{format}, \code{header}, \code{separator}, \code{encoding}}{For a file, as the command's
      options of these names. The \code{format} of a data frame is \code{"matrix"} or \code{"edgelist"}.}
    \item{\code{threads}}{The most threads to use; one for each core by default. It never changes a result.}
    \item{\code{progress}}{\code{TRUE} for a progress line, or a function of a stage's name and the fraction
      of it that is done.}
  }
}
\value{
  A list of class \code{"edgeprob"}; see \code{\link{predict.edgeprob}} for its methods.
  \item{probability, lower, upper, standard_error}{Each a matrix with a row for each source and a column
    for each target, or one value for each row of \code{pairs}. The last three are absent under
    \code{interval = "none"}.}
  \item{vertices}{The vertices' names, or their numbers if they have none. A first side comes first.}
  \item{pairs}{The positions in \code{vertices} of the pairs held, or \code{NULL} if all are.}
}
\examples{
drawn <- edgeprob_simulate("two-class", 100, theta = 0.3)
fit <- edgeprob(drawn$adjacency, threads = 2)
fit
mean(abs(fitted(fit) - drawn$truth))
}
