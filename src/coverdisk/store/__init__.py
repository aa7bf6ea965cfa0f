"""What stays on disk between runs: settings, scores and the files that users write."""
