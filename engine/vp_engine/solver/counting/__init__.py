"""How the solver counts hands: by rank where suits are alike, and otherwise card by card."""
