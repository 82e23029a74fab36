"""All that a player does and is told. It imports no terminal, server, thread or process."""
