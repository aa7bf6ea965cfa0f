"""A lesson from start to finish, with no window: following it, repeating it, handing in and collecting."""
