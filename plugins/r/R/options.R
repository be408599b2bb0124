# The arguments of a call, on their way to the library, which checks them.

fail <- function(...) stop(..., call. = FALSE)

`%or%` <- function(x, otherwise) if (is.null(x)) otherwise else x

graph_option_names <- c(
  "symmetrize", "directed", "bipartite", "unobserved", "weight", "min_weight", "source", "target",
  "format", "header", "separator", "encoding"
)

# Sorts the arguments into those of the run, of the graph and of the job.
sorted_options <- function(...) {
  given <- list(...)
  if (length(given) && (is.null(names(given)) || !all(nzchar(names(given))))) {
    fail("every option must be given by name")
  }
  given <- given[!vapply(given, is.null, NA)]
  list(
    run = run_options(given[["threads"]], given[["progress"]]),
    graph = given[names(given) %in% graph_option_names],
    features = given[names(given) %in% feature_option_names],
    job = given[!names(given) %in% c(graph_option_names, feature_option_names, "threads", "progress")]
  )
}

run_options <- function(threads = NULL, progress = NULL) {
  if (!is.null(threads)) threads <- min(whole_number(threads, "threads"), 65536)
  if (isTRUE(progress)) {
    progress <- progress_line()
  } else if (isFALSE(progress)) {
    progress <- NULL
  } else if (!is.null(progress) && !is.function(progress)) {
    fail("progress must be TRUE, FALSE or a function")
  }
  list(threads = threads, progress = progress)
}

progress_line <- function() {
  line <- function(stage, fraction) {
    message(sprintf("\r%-30s %3.0f%%", stage, 100 * fraction), appendLF = FALSE)
  }
  structure(line, clear = function() message("\r", strrep(" ", 35), "\r", appendLF = FALSE))
}

clear_progress <- function(options) {
  clear <- attr(options$run$progress, "clear")
  if (!is.null(clear)) clear()
}

whole_number <- function(x, name) {
  if (!is.numeric(x) || length(x) != 1 || is.na(x) || x < 0 || x != floor(x)) {
    fail(name, " must be one whole number that is not negative")
  }
  x
}

optional_number <- function(x, name) {
  if (!is.null(x) && (!is.numeric(x) || length(x) != 1)) fail(name, " must be one number")
  x
}

as_json <- function(options) {
  if (!length(options)) return("{}")
  enc2utf8(jsonlite::toJSON(options, auto_unbox = TRUE, digits = I(17), na = "string"))
}

from_json <- function(text) jsonlite::parse_json(text, simplifyVector = TRUE)
