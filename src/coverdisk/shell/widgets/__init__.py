"""Menus, dialogs and forms. They are laid out in stage units, and work by keys, mouse and pad alike."""
