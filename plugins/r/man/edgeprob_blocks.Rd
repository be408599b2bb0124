\name{edgeprob_blocks}
\alias{edgeprob_blocks}
\alias{edgeprob_theta}
\alias{edgeprob_tau}
\title{Block models, class separation and heterogeneity}
\description{\code{edgeprob_blocks} finds classes of vertices and the edge probabilities between them.
  \code{edgeprob_theta} estimates the separation of two classes, whose pairs are edges with probability
  \code{a0 + theta} within and \code{a0 - theta} between. \code{edgeprob_tau} estimates the standard
  deviation of the graphon.}
\usage{
edgeprob_blocks(x, classes = NULL, ...)
edgeprob_theta(x, a0 = NULL, ...)
edgeprob_tau(x, ...)
}
\arguments{
  \item{x}{A graph, as for \code{\link{edgeprob}}.}
  \item{classes}{The number of classes; by default chosen from the data.}
  \item{a0}{The known mean of the two probabilities. The interval needs it, or \code{matrix}.}
  \item{\dots}{\code{level}, \code{symmetrize} and the options of every function in \code{\link{edgeprob}}.
    For blocks also \code{max_classes}, \code{model} (\code{"dc"} or \code{"plain"}) and \code{seed}. For
    theta \code{balance}, \code{matrix}, \code{method}, \code{interval}, \code{replicates} and \code{seed}.
    For tau \code{hidden}: assume at most so many components under the noise, for a closer upper limit than
    the default, which holds for every graphon.}
}
\value{
  A list that prints as a summary. That of blocks has \code{classes}, \code{sizes}, \code{sides} (1 for a
  class on the second side, and else 0), \code{labels} (from 1,
  or \code{NA} for an isolated vertex), \code{memberships}, \code{score}, and the matrices
  \code{probability}, \code{lower}, \code{upper}, \code{edges} and \code{pairs}. The others have
  \code{estimate}, \code{lower}, \code{upper} and \code{notes}; theta's limits are \code{NULL} where they
  could not be trusted.
}
\examples{
A <- edgeprob_simulate("two-class", 150, theta = 0.2)$adjacency
edgeprob_blocks(A, threads = 2)
edgeprob_theta(A, a0 = 0.5, threads = 2)
edgeprob_tau(A, threads = 2)
}
