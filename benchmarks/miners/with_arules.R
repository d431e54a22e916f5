# arules' Apriori, in C. See __init__.py for the job.
suppressMessages(library(arules))
arguments <- commandArgs(trailingOnly = TRUE)

lines <- nanoparquet::read_parquet(arguments[1], col_select = c("basket_id", "item_id"))
number <- function(ids) match(ids, unique(ids))
baskets <- as(Matrix::sparseMatrix(number(lines$item_id), number(lines$basket_id)), "transactions")
itemLabels(baskets) <- as.character(unique(lines$item_id))

limits <- list(support = as.numeric(arguments[2]), maxlen = 64, maxtime = 0)
targets <- list(list(target = "frequent itemsets"))
if (length(arguments) == 3) {
  targets[[2]] <- list(target = "rules", confidence = as.numeric(arguments[3]), minlen = 2)
}
for (target in targets) {
  found <- apriori(baskets, c(limits, target), control = list(verbose = FALSE))
  saveRDS(found, target$target, compress = FALSE)
  writeLines(paste("written:", format(length(found), scientific = FALSE)))
}
