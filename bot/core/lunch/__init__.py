"""Today's lunch: the pick, the vote, and where the team really went."""
