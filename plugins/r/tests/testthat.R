library(testthat)
library(edgeprob)

test_check("edgeprob")
