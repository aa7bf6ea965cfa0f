"""Contests: a roster at one machine, or qualifying by post. Both are judged from replays."""
