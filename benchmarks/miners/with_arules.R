# arules' Apriori, in C. See __init__.py for the job; the confidence is the fourth argument.
suppressMessages(library(arules))
arguments <- commandArgs(trailingOnly = TRUE)

lines <- nanoparquet::read_parquet(arguments[1], col_select = c("basket_id", "item_id"))
number <- function(ids) match(ids, unique(ids))
baskets <- as(Matrix::sparseMatrix(number(lines$item_id), number(lines$basket_id)), "transactions")
itemLabels(baskets) <- as.character(unique(lines$item_id))

limits <- list(support = as.numeric(arguments[2]), maxlen = 64, maxtime = 0)
for (target in list(
  list(target = "frequent itemsets"),
  list(target = "rules", confidence = as.numeric(arguments[4]), minlen = 2)
)) {
  found <- apriori(baskets, c(limits, target), control = list(verbose = FALSE))
  saveRDS(found, file.path(arguments[3], target$target), compress = FALSE)
  writeLines(format(length(found), scientific = FALSE))
  flush(stdout())
}
