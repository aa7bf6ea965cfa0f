"""What can be written as a file: scenarios, and those that we ship."""
