"""How the table, the room and the rivals are drawn."""
