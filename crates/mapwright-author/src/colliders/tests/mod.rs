mod build;
mod shapes;
mod skipped;
mod stairs;
mod ways;
