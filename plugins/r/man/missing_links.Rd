\name{missing_links}
\alias{missing_links}
\alias{spurious_links}
\title{Ranked links}
\description{The likeliest absent pairs (or unobserved ones, if there are any), and
  the least likely edges. Each edge's probability is estimated
  without it, which for methods other than \code{"stacked"}, \code{"loo"} and \code{"blended"} takes ten more fits.}
\usage{
missing_links(x, k = NULL, vertex = NULL, ..., column = NULL,
              each = NULL, recall = NULL, fdr = NULL)
spurious_links(x, k = 20, vertex = NULL, ..., column = NULL)
}
\arguments{
  \item{x}{A fit, or a graph as for \code{\link{edgeprob}}. A graph is ranked
    without holding a value for every pair.}
  \item{k}{How many pairs: 20, unless \code{each} or \code{fdr} is given.}
  \item{vertex}{Only the pairs of this vertex.}
  \item{column}{The same for a vertex of the second side, whose name or number the first may have too.}
  \item{each}{In place of \code{k}, so many for every vertex: of the first side, or as the tail of an arc.}
  \item{recall}{The share of the true edges that the graph holds. A fit must be of all pairs.}
  \item{fdr}{The longest list whose expected share of false links is at most this.
    It needs \code{recall} or unobserved pairs.}
  \item{\dots}{For a graph, the options of \code{\link{edgeprob}}.}
}
\value{A data frame of \code{source}, \code{target}, \code{probability}, \code{lower} and \code{upper}.
  The source is the tail of an arc, or the vertex of the first side.

  Given \code{recall} or unobserved pairs, each missing link has its \code{chance} of being real, and the attribute
  \code{"real"} has their \code{expected} number, its \code{lower} and \code{upper} limit at the fit's level, and the number
  expected of as many drawn \code{at_random}. A list that is no better than chance comes with a warning.}
\examples{
fit <- edgeprob(edgeprob_simulate("two-class", 100, theta = 0.3)$adjacency, threads = 2)
missing_links(fit, 3)
attr(missing_links(fit, 50, recall = 0.9), "real")
}
