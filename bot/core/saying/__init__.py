"""What the bot says: messages, buttons, pictures, and the language that they are in."""
