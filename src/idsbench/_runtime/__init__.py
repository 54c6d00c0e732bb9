"""What every stage leans on: kernels, threads, memory, caching, progress and errors."""
