test_that("the signature and the manual agree with the library's list of options", {
  listed <- from_json(.Call(C_estimator_options))
  manual <- paste(as.character(tools::Rd_db("edgeprob")[["edgeprob.Rd"]]), collapse = "")
  manual <- gsub("\\s+", " ", manual)
  items <- strsplit(manual, "\\item{", fixed = TRUE)[[1]]
  heads <- sub("\\}\\{.*", "", items)
  for (i in seq_len(nrow(listed))) {
    name <- listed$name[i]
    default <- listed$default[i]
    item <- items[heads %in% c(name, sprintf("\\code{%s}", name))]
    expect_length(item, 1)
    for (choice in listed$choices[[i]]) expect_match(item, sprintf("\"%s\"", choice), fixed = TRUE)
    if (default %in% listed$choices[[i]]) {
      expect_match(item, sprintf("\"%s\"} (the default)", default), fixed = TRUE)
    } else if (grepl("^[0-9]", default)) {
      expect_match(item, paste(default, "by default"), fixed = TRUE)
    }
    if (name %in% names(formals(edgeprob))) expect_identical(toString(formals(edgeprob)[[name]]), default)
  }
  section <- sub(".*Options of the estimator(.*)Features of the vertices.*", "\\1", manual)
  documented <- regmatches(section, gregexpr("(?<=\\\\item\\{\\\\code\\{)\\w+", section, perl = TRUE))[[1]]
  expect_setequal(documented, setdiff(listed$name, names(formals(edgeprob))))
})
