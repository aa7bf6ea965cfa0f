"""The window and all that the games share in it: loop, devices, sound, drawing and screens."""
