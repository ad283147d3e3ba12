mod build;
mod shapes;
mod skipped;
mod ways;
