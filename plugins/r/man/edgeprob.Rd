\name{edgeprob}
\alias{edgeprob}
\title{Edge probabilities with confidence intervals}
\description{From one observed network, estimates the probability of every possible edge, with an interval.}
\usage{
edgeprob(x, method = NULL, level = 0.95, pairs = "all", symmetrize = FALSE, ...)
}
\arguments{
  \item{x}{An adjacency matrix, a sparse \code{Matrix}, an \code{igraph} graph, a data frame of edges, or
    the path of a file in any format that the \command{edgeprob} command reads. Parallel edges merge and
    the diagonal is ignored. \code{NA} elsewhere is an error.}
  \item{method}{\code{"blended"} (the default), \code{"loo"}, \code{"classical"}, \code{"usvt"},
    \code{"spectral"}, \code{"refined"}, \code{"stacked"} or \code{"blocks"}.}
  \item{level}{The confidence level.}
  \item{pairs}{\code{"all"}, \code{"edges"}, or two columns of vertices. All pairs take \eqn{16 n^2} bytes.}
  \item{symmetrize}{Accept a directed graph or an asymmetric matrix, and join a pair if either direction does.}
  \item{\dots}{The options below, by name.}
}
\section{Options of the estimator}{
  \describe{
    \item{\code{interval}}{\code{"calibrated"} (the default), \code{"none"}, or for \code{"loo"} also
      \code{"bousquet"} and \code{"normal"}.}
    \item{\code{neighbors}}{The neighbourhood size, or its rule: \code{"cv"} (the default), \code{"cv-rows"}
      or \code{"paper"}.}
    \item{\code{grid}, \code{folds}}{The sizes that cross-validation tries, and the folds of \code{"cv-rows"}.}
    \item{\code{one_sided}, \code{c_bias}, \code{trim}}{For \code{"loo"}: no symmetrising, the bias cushion of
      the normal interval, and the quantile of the trimming threshold.}
    \item{\code{threshold}}{For \code{"usvt"}: the least size of an eigenvalue that is kept.}
    \item{\code{classes}, \code{model}}{For \code{"blocks"}, as in \code{\link{edgeprob_blocks}}.}
    \item{\code{diagnostics}}{Add each pair's diagnostics, and held-out scores to the summary.}
    \item{\code{seed}}{The seed of everything random, 0 by default. R's own generator is not used.}
  }
}
\section{Options of every function that takes a graph}{
  \describe{
    \item{\code{weight}}{The column or edge attribute of the weights, or \code{"none"}. By default, one with
      a name such as \code{weight}.}
    \item{\code{min_weight}}{The least weight that makes an edge; by default any above 0.}
    \item{\code{source}, \code{target}}{The columns of the ends. By default, those with names such as
      \code{from} and \code{to}, or the first two.}
    \item{\code{format}, \code{header}, \code{separator}, \code{bipartite}, \code{encoding}}{For a file, as
      the command's options of these names.}
    \item{\code{threads}}{The most threads to use; one for each core by default. It never changes a result.}
    \item{\code{progress}}{\code{TRUE} for a progress line, or a function of a stage's name and the fraction
      of it that is done.}
  }
}
\value{
  A list of class \code{"edgeprob"}; see \code{\link{predict.edgeprob}} for its methods.
  \item{probability, lower, upper, standard_error}{Each a matrix with a zero diagonal, or one value for each
    row of \code{pairs}. The last three are absent under \code{interval = "none"}.}
  \item{vertices}{The vertices' names, or their numbers if they have none.}
  \item{pairs}{The positions in \code{vertices} of the pairs held, or \code{NULL} if all are.}
}
\examples{
drawn <- edgeprob_simulate("two-class", 100, theta = 0.3)
fit <- edgeprob(drawn$adjacency, threads = 2)
fit
mean(abs(fitted(fit) - drawn$truth))
}
