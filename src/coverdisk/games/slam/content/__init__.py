"""What can be written as a file: opponents and tables, with those that we ship."""
