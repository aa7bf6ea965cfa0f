"""What every game is built on: records, random numbers, options, compiling, matches and replays."""
