\name{edgeprob_tune}
\alias{edgeprob_tune}
\alias{edgeprob_compare}
\title{Choose the neighbourhood size or the estimator}
\description{\code{edgeprob_tune} cross-validates the neighbourhood size. \code{edgeprob_compare} scores the
  estimators on pairs that are hidden from them.}
\usage{
edgeprob_tune(x, ...)
edgeprob_compare(x, ...)
}
\arguments{
  \item{x}{A graph, as for \code{\link{edgeprob}}.}
  \item{\dots}{\code{folds}, \code{seed}, \code{symmetrize} and the options of every function in
    \code{\link{edgeprob}}. For tuning also \code{neighbors} and \code{grid}. For comparing,
    \code{methods} and the \code{share} of the pairs that a fold hides.}
}
\value{A list that prints as a summary: with \code{neighbors} and \code{risk_curve}, or with the scores of
  each of the \code{methods}.}
\examples{
A <- edgeprob_simulate("two-class", 100, theta = 0.3)$adjacency
edgeprob_tune(A, threads = 2)
edgeprob_compare(A, methods = c("blended", "usvt"), threads = 2)
}
