\name{predict.edgeprob}
\alias{predict.edgeprob}
\alias{print.edgeprob}
\alias{summary.edgeprob}
\alias{fitted.edgeprob}
\alias{confint.edgeprob}
\alias{plot.edgeprob}
\alias{as.data.frame.edgeprob}
\title{Methods for a fit of edge probabilities}
\description{Read, summarise and draw the result of \code{\link{edgeprob}}.}
\usage{
\method{predict}{edgeprob}(object, newdata, interval = c("none", "confidence"),
  level = NULL, ...)
\method{confint}{edgeprob}(object, parm, level = NULL, ...)
\method{fitted}{edgeprob}(object, ...)
\method{summary}{edgeprob}(object, ...)
\method{print}{edgeprob}(x, ...)
\method{as.data.frame}{edgeprob}(x, row.names = NULL, optional = FALSE, ...)
\method{plot}{edgeprob}(x, what = c("probability", "lower", "upper", "width", "observed"),
  col = grDevices::hcl.colors(256, "viridis"), zlim = NULL, ...)
}
\arguments{
  \item{object, x}{A fit.}
  \item{newdata, parm}{Two columns of vertices, or one pair; by default all that the fit holds. A number is
    a name where all the names are numbers, and else a position. In a bipartite graph a pair is a row
    and a column, each counted along its own side. Pairs that the fit does not hold make a new fit, so ask
    for them together.}
  \item{interval}{Whether to add the interval.}
  \item{level}{The confidence level. Any but the fit's own makes a new fit.}
  \item{row.names, optional}{As in \code{\link{as.data.frame}}.}
  \item{what}{The estimates, either end or the width of their intervals, or the observed edges.}
  \item{col, zlim}{The colours, and the values at their two ends.}
  \item{\dots}{For \code{plot}, arguments of \code{\link{title}}. The others ignore them.}
}
\value{
  \code{predict} gives a probability for each pair, or the columns \code{fit}, \code{lwr} and \code{upr}.
  \code{confint} gives the columns \code{lower} and \code{upper}, or for all pairs an array of rows by
  columns by 2. \code{fitted} gives the fit's \code{probability}.
  \code{summary} gives a list of the method, the tuning, quantiles and any held-out scores.
  \code{as.data.frame} gives a row for each possible pair, with \code{NA} in \code{observed} for an
  unobserved one. \code{plot} draws a heat map with the vertices ordered by
  class, and invisibly gives that \code{order} and the \code{values} drawn.
}
\examples{
fit <- edgeprob(edgeprob_simulate("two-class", 100, theta = 0.3)$adjacency, threads = 2)
predict(fit, cbind(1, 2:4), interval = "confidence")
summary(fit)
plot(fit)
}
