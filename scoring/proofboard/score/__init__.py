"""From predictions, through queries and observations, to item scores."""
