"""What a submitting team does: fetch a benchmark, preview a file, check its links and submit it."""
