\name{missing_links}
\alias{missing_links}
\alias{spurious_links}
\title{Ranked links}
\description{The likeliest absent pairs (or unobserved ones, if there are any), and
  the least likely edges. Each edge's probability is estimated
  without it, which for methods other than \code{"stacked"}, \code{"loo"} and \code{"blended"} takes ten more fits.}
\usage{
missing_links(x, k = 20, vertex = NULL, ..., column = NULL)
spurious_links(x, k = 20, vertex = NULL, ..., column = NULL)
}
\arguments{
  \item{x}{A fit, or a graph as for \code{\link{edgeprob}}. A graph is ranked
    without holding a value for every pair.}
  \item{k}{How many pairs.}
  \item{vertex}{Only the pairs of this vertex.}
  \item{column}{The same for a vertex of the second side, whose name or number the first may have too.}
  \item{\dots}{For a graph, the options of \code{\link{edgeprob}}.}
}
\value{A data frame of \code{source}, \code{target}, \code{probability}, \code{lower} and \code{upper}.
  The source is the tail of an arc, or the vertex of the first side.}
\examples{
fit <- edgeprob(edgeprob_simulate("two-class", 100, theta = 0.3)$adjacency, threads = 2)
missing_links(fit, 3)
}
